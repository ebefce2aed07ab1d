import { join, resolve } from 'node:path';
import { datasetFiles, outputPath } from '@depthcut/io/internal';
import { writeOutputs } from '@depthcut/io/node';
import { renderRoom } from '@depthcut/testing';
import { printJson } from '../terminal/format';
import { describeFrame, runOperation, type FrameCommandOptions } from './frames';

const NAME = 'room';

/** Writes the room as a dataset folder, then does what `segment` would do with that folder. */
export async function demo(_: string[], options: FrameCommandOptions): Promise<void> {
  const { out, overwrite } = options;
  const dataset = join(out, 'demo-dataset');
  writeOutputs({ folder: dataset, overwrite }, await datasetFiles(NAME, renderRoom()));
  const report = await runOperation('segment', [dataset], options);
  if (options.json) return printJson({ out, dataset, ...report });
  if (report.frames.length === 0) return;
  console.log(describeFrame(report.frames[0], out));
  console.log(`\nThe rendered frame and its true labels are in ${dataset}.`);
  console.log(`Open the overlay: ${resolve(out, outputPath('overlay', NAME))}`);
}
