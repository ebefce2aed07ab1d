import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Frame } from '@depthcut/core';
import type { ReportedFrame } from '../assemble-frame';
import type { Calibration } from '../cameras/calibration';
import { parseCamera } from '../cameras/camera-file';
import { cameraOfFrame, layGivenCameraOver } from '../cameras/layers';
import { cameraPreset } from '../cameras/presets';
import type { FrameSource } from '../dataset/dataset';
import { frameName } from '../dataset/layout';
import { decodeFrame } from '../frame';
import { readInputFile } from './files';
import { sharpCodecs } from './sharp-codecs';

export async function readFrame(source: FrameSource): Promise<Frame> {
  return (await readFrameWithReport(source)).frame;
}

/** The frame, with its depth unit, that unit's source, the median distance and any warnings. */
export async function readFrameWithReport(source: FrameSource): Promise<ReportedFrame> {
  const color = await readInputFile(source.color);
  const depth = source.depth === undefined ? undefined : await readInputFile(source.depth);
  return decodeFrame({ ...source, color, depth, camera: await resolveCamera(source) }, sharpCodecs);
}

/** The one camera of a frame: what was given, over what is found with the colour image. */
export async function resolveCamera({ color, camera }: FrameSource): Promise<Calibration | undefined> {
  const read = async (paths: string[]): Promise<Calibration[]> => Promise.all(paths.map(readCamera));
  if (Array.isArray(camera)) return cameraOfFrame(color, await read(camera));
  const { inDataset, beside } = findCameras(color);
  if (camera === undefined) return cameraOfFrame(color, await read([...inDataset, ...beside]));
  const stated = typeof camera === 'string' ? await readCamera(camera) : camera;
  // A service has a camera before it has any image.
  if (!color) return stated;
  const given = cameraOfFrame(color, [stated]) as Calibration;
  // A stray file that is no camera must not stand in the way of the one given in its place.
  const recorded = cameraOfFrame(color, [...(await read(inDataset)), ...(await read(beside).catch(() => []))]);
  return recorded && recorded.name !== given.name ? layGivenCameraOver(given, recorded) : given;
}

/** The last long camera file that was read. One with a camera for each frame is asked for by every frame. */
let lastLongFile: { name: string; bytes: Uint8Array; camera: Calibration } | undefined;
const LONG_FILE_BYTES = 16_384;

export async function readCamera(fileOrPreset: string): Promise<Calibration> {
  const isFile = /[./\\]/.test(fileOrPreset) || statSync(fileOrPreset, { throwIfNoEntry: false })?.isFile();
  if (!isFile) return cameraPreset(fileOrPreset);
  const file = await readInputFile(fileOrPreset);
  if (lastLongFile?.name === file.name && Buffer.compare(lastLongFile.bytes, file.bytes) === 0)
    return lastLongFile.camera;
  const camera = await parseCamera(file);
  if (file.bytes.length > LONG_FILE_BYTES) lastLongFile = { ...file, camera };
  return camera;
}

/** The camera files of the dataset or BOP scene that a colour image belongs to, and the one beside it. */
function findCameras(color: string): { inDataset: string[]; beside: string[] } {
  const folder = dirname(color);
  const existing = (places: string[]): string[] =>
    places.map((place) => join(folder, place)).filter((path) => existsSync(path));
  const own = ['json', 'yaml', 'yml', 'txt'].map((extension) => `../cameras/${frameName(color)}.${extension}`);
  const kind = basename(resolve(folder));
  const places =
    kind === 'color' ? ['../camera.json', ...own] : /^(rgb|gray)$/.test(kind) ? ['../scene_camera.json'] : [];
  // A cloud has its own camera.
  return { inDataset: existing(places), beside: /\.pcd$/i.test(color) ? [] : existing(['camera.json']) };
}
