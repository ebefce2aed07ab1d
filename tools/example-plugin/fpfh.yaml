plugins: [./fpfh.js]
descriptors:
  - channels
  - box
  - geocentric
  - context
  - { use: convnet, pooler: none }
  - { use: fpfh, radius: 0.25, pooler: average }
