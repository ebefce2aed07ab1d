import { createReadStream, statSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { counted } from '@depthcut/core/internal';
import { inspect as inspectDataset } from '@depthcut/engine/internal';
import { inspectReference } from '@depthcut/io/internal';
import { fileReader, listDataset } from '@depthcut/io/internal/node';
import { loadModel, SHIPPED_MODELS } from '@depthcut/presets';
import { withWorkplace } from '@depthcut/runner/internal';
import type { CommonOptions, InputOptions } from '../program/options';
import { EXIT_FAILED } from '../terminal/exit-codes';
import { datasetLines, frameLines, modelLines, summariseModel } from '../terminal/facts';
import { printJson } from '../terminal/format';
import { withReporter } from '../terminal/reporter';
import { framesOf } from './inputs';

type InspectOptions = CommonOptions & InputOptions;

/** What is wrong is this command's result, so it goes to stdout with the rest. */
interface Inspection {
  readonly facts: object;
  readonly lines: readonly string[];
  readonly warnings: readonly string[];
  readonly problems: readonly string[];
}

export async function inspect(args: string[], options: InspectOptions): Promise<void> {
  const { facts, lines, warnings, problems } = await inspectAny(args, options);
  if (problems.length > 0) process.exitCode = EXIT_FAILED;
  if (options.json) return printJson({ ...facts, warnings, problems });
  const verdict = [
    ...warnings.map((warning) => `warning: ${warning}`),
    ...problems.map((problem) => `problem: ${problem}`),
    problems.length > 0 ? `${counted(problems.length, 'problem')} found.` : 'No problems found.',
  ];
  console.log([lines.join('\n'), verdict.join('\n')].filter(Boolean).join('\n\n'));
}

async function inspectAny(args: string[], options: InspectOptions): Promise<Inspection> {
  const [input] = args;
  if (args.length === 1 && statSync(input, { throwIfNoEntry: false })?.isDirectory())
    return inspectFolder(input, options);
  if (args.length === 1 && (await isModel(input))) {
    const model = summariseModel(await loadModel(input));
    return { facts: { kind: 'model', ...model }, lines: modelLines(model), warnings: [], problems: [] };
  }
  const [reference] = await framesOf(args, options);
  const { frame, problems } = await inspectReference(fileReader, reference);
  const lines = frame ? frameLines(frame) : [];
  return { facts: { kind: 'frame', ...frame }, lines, warnings: frame?.warnings ?? [], problems };
}

async function inspectFolder(folder: string, options: InspectOptions): Promise<Inspection> {
  const dataset = await listDataset(folder, options);
  const { facts: found } = await withReporter(options, (observer) =>
    withWorkplace({ workers: options.workers, observer }, (place) => inspectDataset(place, dataset)),
  );
  const facts = { kind: 'dataset', ...found, labelled: found.labelled.length };
  return { ...found, facts, lines: datasetLines(found) };
}

/** A safetensors file starts with the 64-bit length of its JSON header. */
async function isModel(input: string): Promise<boolean> {
  if (Object.hasOwn(SHIPPED_MODELS, input) || /\.(model|safetensors)$/i.test(input)) return true;
  try {
    return (await text(createReadStream(input, { start: 4, end: 8 }))) === '\0\0\0\0{';
  } catch {
    // Reading it as a frame will say what is wrong.
    return false;
  }
}
