import { existsSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { encodeCamera, hasIntrinsics } from '../../cameras/calibration';
import { decodeFrame, type FrameReport } from '../../frame';
import type { OutputFile } from '../../outputs/layout';
import { readInputFile } from '../files';
import { writeUserFiles } from '../output-folder';
import { resolveCamera } from '../read-frame';
import { sharpCodecs } from '../sharp-codecs';
import type { ImportOptions } from './import-job';

type CopyFrame = (name: string, paths: { color: string; depth?: string }) => Promise<FrameReport>;

/** Copies frames into a dataset unchanged, each once it has been read without fault, and records their cameras. */
export function frameCopier(options: ImportOptions): CopyFrame {
  const sharedFile = join(options.folder, 'camera.json');
  let sharedCamera = existsSync(sharedFile) && !options.overwrite ? readFileSync(sharedFile) : undefined;
  return async (name, pair) => {
    const color = await readInputFile(pair.color);
    const depth = pair.depth === undefined ? undefined : await readInputFile(pair.depth);
    const calibration = await resolveCamera({ ...options, color: pair.color });
    const { frame, report } = await decodeFrame({ ...options, color, depth, camera: calibration }, sharpCodecs);
    const files: OutputFile[] = [{ path: `color/${name}${extname(color.name).toLowerCase()}`, bytes: color.bytes }];
    if (depth) files.push({ path: `depth/${name}${extname(depth.name).toLowerCase()}`, bytes: depth.bytes });

    const depthEncoding = options.depthEncoding ?? calibration?.depthEncoding;
    const fitted = hasIntrinsics(calibration) && frame.camera;
    const camera = Buffer.from(
      encodeCamera({ ...calibration, ...fitted, depthUnit: report.depth?.unit.metres, depthEncoding }),
    );
    if (calibration || depthEncoding || options.depthUnit) {
      sharedCamera ??= camera;
      files.push({ path: sharedCamera.equals(camera) ? 'camera.json' : `cameras/${name}.json`, bytes: camera });
    }
    writeUserFiles(options, files);
    return report;
  };
}
