import { basename, dirname, join } from 'node:path';
import { sumUpProblems } from '@depthcut/io/internal';
import { checkOutputs, exportCoco, openDataset, writeOutputs, type CocoOptions } from '@depthcut/io/internal/node';
import type { CommonOptions, InputOptions, OutputOptions } from '../program/options';
import { counted, printJson } from '../terminal/format';
import { reportFindings, withReporter } from '../terminal/reporter';
import { datasetOptions } from './inputs';

export async function exportData(
  [folder]: string[],
  options: CommonOptions & InputOptions & OutputOptions & CocoOptions,
): Promise<void> {
  const file = /\.json$/i.test(options.out) ? options.out : join(options.out, 'coco.json');
  const output = { folder: dirname(file), overwrite: options.overwrite };
  const dataset = await openDataset(folder, datasetOptions(options));
  checkOutputs(output, [basename(file)]);
  const { bytes, ...summary } = await withReporter(options, async (observer) => {
    const onProgress = (done: number, total: number): void => observer.progress?.('export', done, total);
    const found = await exportCoco(dataset, { ...options, onProgress });
    reportFindings(observer, { ...found, problems: sumUpProblems(found.problems) });
    return found;
  });
  if (summary.images > 0) writeOutputs(output, [{ path: basename(file), bytes }]);
  if (options.json) return printJson({ out: file, ...summary });
  if (summary.images > 0)
    console.log(`Wrote ${counted(summary.annotations, 'mask')} in ${counted(summary.images, 'image')}.\n${file}`);
}
