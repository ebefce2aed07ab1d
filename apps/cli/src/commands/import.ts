import { ConfigError, counted } from '@depthcut/core/internal';
import { importDataset, type ImportOptions } from '@depthcut/io/internal/node';
import type { CommonOptions, OutputOptions } from '../program/options';
import { printJson } from '../terminal/format';
import { withFindings } from '../terminal/reporter';

type ImportCommandOptions = CommonOptions & OutputOptions & Omit<ImportOptions, 'folder'>;

export async function importData(sources: string[], options: ImportCommandOptions): Promise<void> {
  const { out, color, depth } = options;
  const stray = sources.find((source) => /\.(png|jpe?g|tiff?|webp|pgm|ppm|pfm|exr|npy|pcd)$/i.test(source));
  if (stray !== undefined) {
    const cause = (color ?? depth) ? 'The shell seems to have expanded a pattern' : 'Images are given as patterns';
    throw new ConfigError(
      `${stray} is not a source. ${cause}: write --color 'rgb/*.png' --depth 'depth/*.png', with the quotes.`,
    );
  }
  const summary = await withFindings('import', options, (onProgress) =>
    importDataset({ ...options, sources, folder: out, onProgress }),
  );
  const { frames, labelled } = summary;
  if (summary.depth) console.error(`${summary.depth} in the first frame.`);
  if (options.json) return printJson({ out, ...summary });
  if (frames > 0)
    console.log(`Imported ${counted(frames, 'frame')}${labelled > 0 ? `, ${labelled} with labels,` : ''} into ${out}.`);
  else if (labelled > 0) console.log(`Imported the labels of ${counted(labelled, 'frame')} into ${out}.`);
}
