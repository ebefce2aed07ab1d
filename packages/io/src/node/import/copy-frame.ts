import { extname, join } from 'node:path';
import { HEADERLESS_EXTENSIONS, IMAGE_EXTENSIONS } from '../../dataset/extensions';
import { decodeFrame } from '../../frame';
import type { FrameReport } from '../../frame-report';
import { formatOf } from '../../images/format';
import type { InputFile } from '../../input-file';
import type { OutputFile } from '../../outputs/layout';
import { depthFilesByName } from '../dataset';
import { readInputFile } from '../files';
import { resolveCamera } from '../read-frame';
import { sharpCodecs } from '../sharp-codecs';
import { frameWriter } from './dataset-cameras';
import type { ImportOptions } from './import-job';

type CopyFrame = (name: string, paths: { color: string; depth?: string }) => Promise<FrameReport>;

/** Copies frames into a dataset unchanged, each once it has been read without fault, and records their cameras. */
export function frameCopier(options: ImportOptions): CopyFrame {
  const writeFrame = frameWriter(options);
  const depths = depthFilesByName(options.folder);
  return async (name, pair) => {
    const color = await readInputFile(pair.color);
    const copy = copyOf(color, `color/${name}`, formatOf(color));
    // New colour for depth that is already there leaves that its unit and camera.
    const kept = pair.depth === undefined ? depths.get(name) : undefined;
    const depthPath = pair.depth ?? kept;
    const depth = depthPath === undefined ? undefined : await readInputFile(depthPath);
    const camera = await resolveCamera({ ...options, color: kept ? join(options.folder, copy.path) : pair.color });
    const { report, record } = await decodeFrame({ ...options, color, depth, camera }, sharpCodecs);
    const depthCopies =
      depth && !kept ? [copyOf(depth, `depth/${name}`, report.depth?.stored.format.split(' ')[1])] : [];
    await writeFrame(name, [...depthCopies, copy], record);
    return report;
  };
}

/** It keeps its extension, unless a dataset would pass that over. */
function copyOf({ name, bytes }: InputFile, stem: string, format = 'png'): OutputFile {
  const isListed =
    IMAGE_EXTENSIONS.test(extname(name)) || (HEADERLESS_EXTENSIONS.test(extname(name)) && /raw|CSV/.test(format));
  return { path: stem + (isListed ? extname(name) : `.${format.replace('HEIF', 'avif')}`).toLowerCase(), bytes };
}
