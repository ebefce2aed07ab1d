plugins: [./fpfh.js]
descriptors: [channels, box, geocentric, context, { use: fpfh, radius: 0.25, pooler: average }]
