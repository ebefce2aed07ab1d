import { ConfigError, once } from '@depthcut/core/internal';
import { sameSize } from '@depthcut/geometry/internal';
import { CAMERA_PRESETS } from '../../cameras/presets';
import { MAX_ID } from '../../dataset/classes';
import { encodeNyuLists, nyuFrameName, parseNyuLists, type NyuLists } from '../../import/nyu-lists';
import { encodeIds } from '../../outputs/images';
import { outputPath, type OutputFile } from '../../outputs/layout';
import { readInputFile } from '../files';
import { encodeColorPng } from '../sharp-codecs';
import { writeFrame } from '../../dataset/add-frames';
import { Layout } from '../../dataset/layout';
import { folderAt } from '../folder';
import type { ImportOptions, ImportSummary } from './import-job';
import { isHdf5, openNyuFile, type NyuFile } from './nyu-file';

const MILLIMETRE = 0.001;

/** The labelled set, with any of its split and class-mapping files, in any order. */
export async function importNyu(
  paths: readonly string[],
  options: ImportOptions,
  summary: ImportSummary,
): Promise<void> {
  const frameFiles: string[] = [];
  let lists: NyuLists = {};
  for (const path of paths) {
    if (await isHdf5(path)) frameFiles.push(path);
    else lists = { ...lists, ...(await parseNyuLists(await readInputFile(path))) };
  }
  if (frameFiles.length !== 1)
    throw new ConfigError(`Give one file of frames, such as nyu_depth_v2_labeled.mat, not ${frameFiles.length}.`);

  const file = await openNyuFile(frameFiles[0]);
  try {
    const { nyu } = CAMERA_PRESETS;
    const camera = sameSize(file, { width: 640, height: 480 }) ? nyu : { depthUnit: MILLIMETRE };
    const listFiles = encodeNyuLists(lists, file.classNames, file.frameCount);
    const layout = new Layout(folderAt(options));
    for (let frame = 0; frame < file.frameCount; frame++) {
      const files = [...(frame === 0 ? listFiles : []), ...(await encodeFrame(file, frame, options))];
      await writeFrame(layout, nyuFrameName(frame + 1), files, camera, options.overwrite);
      summary.frames++;
      summary.labelled++;
      options.onProgress?.(frame + 1, file.frameCount);
    }
    const absent = Object.values(lists.splits ?? {})
      .flat()
      .filter((number) => number > file.frameCount).length;
    if (absent > 0)
      summary.warnings.push(`The splits name ${absent} frames that ${frameFiles[0]} does not hold. They are left out.`);
  } finally {
    file.close();
  }
}

async function encodeFrame(file: NyuFile, frame: number, { rawDepth }: ImportOptions): Promise<OutputFile[]> {
  const name = nyuFrameName(frame + 1);
  const { width, height } = file;
  const millimetres = file.read(rawDepth ? 'rawDepths' : 'depths', frame).map((metres) => {
    const steps = Math.round(metres / MILLIMETRE);
    return steps > 0 && steps <= MAX_ID ? steps : 0;
  });
  const labels = new Uint16Array(file.read('labels', frame));
  const color = new Uint8Array(file.read('images', frame));
  const files = [
    { path: `color/${name}.png`, bytes: await encodeColorPng({ width, height, color }) },
    { path: `depth/${name}.png`, bytes: await encodeIds(new Uint16Array(millimetres), file) },
    { path: outputPath('labels', name), bytes: await encodeIds(labels, file) },
  ];
  if (!file.has('instances')) return files;
  const instances = numberAcrossClasses(labels, file.read('instances', frame));
  return [...files, { path: outputPath('instances', name), bytes: await encodeIds(instances, file) }];
}

/** NYU counts instances from 1 within each class. */
function numberAcrossClasses(labels: Uint16Array, withinClass: Float32Array): Uint16Array {
  const numbers = new Map<number, number>();
  return labels.map((label, pixel) => {
    if (label === 0) return 0;
    const key = label * (MAX_ID + 1) + withinClass[pixel];
    return once(numbers, key, () => numbers.size + 1);
  });
}
