import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Frame } from '@depthcut/core';
import { layCameraOver, type Calibration } from '../cameras/calibration';
import { parseCamera } from '../cameras/camera-file';
import { cameraPreset } from '../cameras/presets';
import { decodeFrame, type DepthOptions, type ReportedFrame } from '../frame';
import { frameName, readInputFile } from './files';
import { sharpCodecs } from './sharp-codecs';

export interface FrameOptions extends DepthOptions {
  /**
   * A file, a preset's name, or the numbers themselves; or several files, each laid over those before it.
   * By default, a `camera.json` beside the input.
   */
  readonly camera?: string | Calibration | string[];
}

/** Where a frame's files are. Plain data, so it can be sent to a worker. */
export interface FrameSource extends FrameOptions {
  /** An image, or an organised point cloud that holds the depth too. */
  readonly color: string;
  readonly depth?: string;
}

export async function readFrame(source: FrameSource): Promise<Frame> {
  return (await readFrameWithReport(source)).frame;
}

/** The frame, with its depth unit, that unit's source, the median distance and any warnings. */
export async function readFrameWithReport(source: FrameSource): Promise<ReportedFrame> {
  const color = await readInputFile(source.color);
  const depth = source.depth === undefined ? undefined : await readInputFile(source.depth);
  return decodeFrame({ ...source, color, depth, camera: await resolveCamera(source) }, sharpCodecs);
}

/** The camera that was given, or else the one found beside the colour image. */
export async function resolveCamera({
  color,
  camera = findCameras(color),
}: FrameSource): Promise<Calibration | undefined> {
  if (!Array.isArray(camera)) return typeof camera === 'string' ? readCamera(camera) : camera;
  let combined: Calibration | undefined;
  for (const path of camera) {
    const own = await readCamera(path);
    combined = combined ? layCameraOver(own, combined) : own;
  }
  return combined;
}

export async function readCamera(fileOrPreset: string): Promise<Calibration> {
  const isFile = /[./\\]/.test(fileOrPreset) || statSync(fileOrPreset, { throwIfNoEntry: false })?.isFile();
  return isFile ? parseCamera(await readInputFile(fileOrPreset)) : cameraPreset(fileOrPreset);
}

/** The camera files of the dataset that a colour image belongs to, and the one beside it. A cloud needs none. */
function findCameras(color: string): string[] {
  if (/\.pcd$/i.test(color)) return [];
  const folder = dirname(color);
  const inDataset = [join('..', 'camera.json'), join('..', 'cameras', `${frameName(color)}.json`)];
  const places = [...(basename(resolve(folder)) === 'color' ? inDataset : []), 'camera.json'];
  return places.map((place) => join(folder, place)).filter((path) => existsSync(path));
}
