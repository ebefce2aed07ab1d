packages:
  - packages/*
  - apps/*
  - tools/*

allowBuilds:
  esbuild: false
  msgpackr-extract: false
  nx: false
  # Its install script only downloads CUDA libraries.
  onnxruntime-node: false
strictDepBuilds: true

loglevel: info

# Tests in every package import these from the root. They are not in its package.json, because npm reads that file in an
# install from a git URL, and knows no `workspace:`.
packageExtensions:
  depthcut@0.0.0:
    dependencies:
      '@depthcut/core': workspace:^
      '@depthcut/geometry': workspace:^
      '@depthcut/io': workspace:^
      '@depthcut/kernels': workspace:^
      '@depthcut/metrics': workspace:^
      '@depthcut/presets': workspace:^
      '@depthcut/testing': workspace:^

overrides:
  # An optional peer that nx's lint rule never loads. Linked, it would come with every install.
  '@nx/js>verdaccio': '-'
