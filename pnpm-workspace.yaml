packages:
  - packages/*
  - apps/*
  - tools/*

allowBuilds:
  esbuild: false
  nx: false
strictDepBuilds: true

loglevel: info
