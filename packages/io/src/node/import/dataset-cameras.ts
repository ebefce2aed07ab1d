import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { encodeCamera, type Calibration } from '../../cameras/calibration';
import { ownCameraFile, sameRecord } from '../../cameras/record';
import { CAMERA_EXTENSIONS } from '../../dataset/extensions';
import { fileError } from '../../input-file';
import type { OutputFile } from '../../outputs/layout';
import { filesByName } from '../dataset';
import { writeUserFiles, type OutputFolder } from '../output-folder';
import { resolveCamera } from '../read-frame';

/** Writes a frame's files with the camera under which they were read. */
type WriteFrame = (name: string, files: readonly OutputFile[], record?: Calibration) => Promise<void>;

/**
 * Adds frames to a dataset so that none changes another. Only a dataset's first frame writes `camera.json`;
 * a later one that differs from it in anything gets a file of its own, which takes nothing from it.
 */
export function frameWriter(output: OutputFolder): WriteFrame {
  const { folder, overwrite } = output;
  const sharedPath = join(folder, 'camera.json');
  const frames = new Set(filesByName(join(folder, 'color')).keys());
  const ownPaths = filesByName(join(folder, 'cameras'), [], CAMERA_EXTENSIONS);

  return async (name, files, record) => {
    const cameraIn = (...paths: string[]): Promise<Calibration | undefined> =>
      resolveCamera({ color: name, camera: paths.filter((path) => existsSync(path)) });
    const ownPath = ownPaths.get(name);
    const present = await cameraIn(sharedPath, ...(ownPath ? [ownPath] : []));
    if (sameRecord(record, present)) {
      writeUserFiles(output, files);
    } else if (frames.size === 0 && !present) {
      writeUserFiles(output, [{ path: 'camera.json', bytes: encodeCamera(record ?? {}) }, ...files]);
    } else {
      if (frames.has(name) && present && !overwrite) {
        throw fileError(
          { name: ownPath ?? sharedPath },
          `gives the frame "${name}", which is already there, another camera or unit. Choose another --out, or give --overwrite.`,
        );
      }
      // The camera goes first, so that the frame is never there without it.
      const own = ownCameraFile(name, record, await cameraIn(sharedPath));
      writeUserFiles(output, own ? [own, ...files] : files);
      if (ownPath && ownPath !== (own && join(folder, own.path))) rmSync(ownPath);
    }
    frames.add(name);
  };
}
