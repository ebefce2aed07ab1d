import { basename, dirname, join } from 'node:path';
import { counted } from '@depthcut/core/internal';
import { checkOutputs, exportCoco, openDataset, writeOutputs, type CocoOptions } from '@depthcut/io/internal/node';
import type { CommonOptions, InputOptions, OutputOptions } from '../program/options';
import { printJson } from '../terminal/format';
import { withFindings } from '../terminal/reporter';

export async function exportData(
  [folder]: string[],
  options: CommonOptions & InputOptions & OutputOptions & CocoOptions,
): Promise<void> {
  const file = /\.json$/i.test(options.out) ? options.out : join(options.out, 'coco.json');
  const output = { folder: dirname(file), overwrite: options.overwrite };
  const dataset = await openDataset(folder, options);
  checkOutputs(output, [basename(file)]);
  const { bytes, ...summary } = await withFindings('export', options, (onProgress) =>
    exportCoco(dataset, { ...options, onProgress }),
  );
  if (summary.images > 0) writeOutputs(output, [{ path: basename(file), bytes }]);
  if (options.json) return printJson({ out: file, ...summary });
  if (summary.images > 0)
    console.log(`Wrote ${counted(summary.annotations, 'mask')} in ${counted(summary.images, 'image')}.\n${file}`);
}
