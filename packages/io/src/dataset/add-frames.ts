import { encodeCamera, type Calibration } from '../cameras/calibration';
import { parseCamera } from '../cameras/camera-file';
import { cameraOfFrame } from '../cameras/layers';
import { ownCameraFile, sameRecord } from '../cameras/record';
import { decodeFrame, type FrameFiles } from '../frame';
import type { FrameReport } from '../frame-report';
import { formatOf } from '../images/format';
import type { Codecs } from '../images/raster';
import { fileError, type InputFile } from '../input-file';
import type { OutputFile } from '../outputs/layout';
import { HEADERLESS_EXTENSIONS, IMAGE_EXTENSIONS } from './extensions';
import { CAMERA_FILE, extensionOf, type Folder, type Layout } from './layout';

/** The one camera that these files of a folder give a colour image. */
export async function cameraIn(
  folder: Pick<Folder, 'read'>,
  color: string,
  paths: readonly string[],
): Promise<Calibration | undefined> {
  return cameraOfFrame(color, await Promise.all(paths.map(async (path) => parseCamera(await folder.read(path)))));
}

/** Copies a frame into a dataset unchanged, once it has been read without fault. Depth that lies there already stays. */
export async function addFrame(
  layout: Layout,
  name: string,
  files: FrameFiles & { color: InputFile; depth?: InputFile; overwrite?: boolean },
  codecs: Codecs,
): Promise<FrameReport> {
  const { color, depth } = files;
  const { report, record } = await decodeFrame(files, codecs);
  const isNew = depth && depth.name !== layout.depths.get(name);
  const depthCopies = isNew ? [copyOf(depth, `depth/${name}`, report.depth?.stored.format.split(' ')[1])] : [];
  // The colour image goes last, since it is what makes a frame.
  const copies = [...depthCopies, copyOf(color, `color/${name}`, formatOf(color))];
  await writeFrame(layout, name, copies, record, files.overwrite);
  return report;
}

/**
 * Writes a frame's files with the camera under which they were read, so that no frame changes another. Only a dataset's
 * first frame writes `camera.json`; a later one that differs from it gets a file of its own, which takes nothing from it.
 */
export async function writeFrame(
  layout: Layout,
  name: string,
  files: readonly OutputFile[],
  record?: Calibration,
  overwrite = false,
): Promise<void> {
  const { folder, colors, cameras, sharedCameras } = layout;
  const ownPath = cameras.get(name);
  const present = await cameraIn(folder, name, layout.camerasOf(name));
  if (sameRecord(record, present)) {
    await folder.write(files);
  } else if (colors.size === 0 && !present) {
    await folder.write([{ path: CAMERA_FILE, bytes: encodeCamera(record ?? {}) }, ...files]);
    sharedCameras.push(folder.prefix + CAMERA_FILE);
  } else {
    if (colors.has(name) && present && !overwrite) {
      throw fileError(
        ownPath ?? sharedCameras[0],
        `gives the frame "${name}", which is already there, another camera or unit. Choose another --out, or give --overwrite.`,
      );
    }
    // The camera goes first, so that the frame is never there without it.
    const own = ownCameraFile(name, record, await cameraIn(folder, name, sharedCameras));
    await folder.write(own ? [own, ...files] : files);
    if (ownPath && ownPath !== (own && folder.prefix + own.path)) folder.remove?.(ownPath);
  }
  colors.set(name, folder.prefix + files.find(({ path }) => path.startsWith('color/'))?.path);
}

/** It keeps its extension, unless a dataset would pass that over. */
function copyOf({ name, bytes }: InputFile, stem: string, format = 'png'): OutputFile {
  const extension = extensionOf(name);
  const isListed =
    IMAGE_EXTENSIONS.test(extension) || (HEADERLESS_EXTENSIONS.test(extension) && /raw|CSV/.test(format));
  return { path: stem + (isListed ? extension : `.${format.replace('HEIF', 'avif')}`).toLowerCase(), bytes };
}
