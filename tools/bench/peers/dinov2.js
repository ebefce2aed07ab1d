// Our side of dinov2.py, as a program of its own on the built library. Usage: OPTIONS_AS_JSON FEATURES IMAGE...
import { appendFileSync } from 'node:fs';
import { readFrame } from '@depthcut/io/node';
import { loadPipeline } from '@depthcut/presets';

const [options, features, ...images] = process.argv.slice(2);
const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
const config = { descriptors: [{ use: 'dinov2', ...JSON.parse(options) }] };
const pipeline = await loadPipeline({ model: null, config });
const times = [];
let coldSeconds;
for (const color of images) {
  const run = pipeline.open(await readFrame({ color }));
  await run.get('view');
  const start = cpuSeconds();
  const { vectors } = await run.get('dinov2');
  times.push(1000 * (cpuSeconds() - start));
  coldSeconds ??= cpuSeconds();
  appendFileSync(features, vectors.values);
}
const milliseconds = times.sort((a, b) => a - b)[times.length >> 1];
console.log(JSON.stringify({ milliseconds, coldSeconds, peakBytes: 1024 * process.resourceUsage().maxRSS }));
