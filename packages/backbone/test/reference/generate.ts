// Writes features.safetensors with Python's `transformers`. With PyTorch and transformers in DEPTHCUT_PYTHON:
//   node --import tsx --conditions depthcut-source packages/backbone/test/reference/generate.ts
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { encodeTensors } from '@depthcut/core/internal';
import { defaultHost } from '@depthcut/presets';
import { DINOV2_WEIGHTS } from '../../src/internal';
import { randomDinov2 } from '../tiny';
import { CASES, patternFrame, REFERENCE_FILE } from './cases';

const weights = { tiny: randomDinov2(), small: await (await defaultHost.get('assets')).open(DINOV2_WEIGHTS.small) };
const script = fileURLToPath(new URL('features.py', import.meta.url));
const tensors = {};
for (const [name, settings] of Object.entries(CASES)) {
  const input = Buffer.concat([patternFrame(settings.width, settings.height).color, weights[name]]);
  const output = execFileSync(process.env.DEPTHCUT_PYTHON ?? 'python3', [script, JSON.stringify(settings)], { input });
  tensors[name] = new Float32Array(new Uint8Array(output).buffer);
}
writeFileSync(REFERENCE_FILE, encodeTensors({ metadata: {}, tensors }));
