// Reads and writes datasets on a thread of its own, so that saving never waits for a pipeline.
import { InputError, type Size } from '@depthcut/core/internal';
import {
  browserCodecs,
  CAMERA_FILE,
  datasetFiles,
  decodeFrame,
  describeDepth,
  drawPhoto,
  encodeCamera,
  type Calibration,
  type ClassTable,
  type ReportedFrame,
} from '@depthcut/io/internal';
import { renderRoom } from '@depthcut/testing';
import { expose, transfer } from 'comlink';
import { Zip, ZipPassThrough } from 'fflate';
import { thumbnailOf } from '../pictures/thumbnail';
import { addFiles, asStored } from './add-files';
import { Dataset } from './dataset';
import type { Place } from './folder';
import type { FrameEntry } from './layout';

export interface ReadFrame extends ReportedFrame {
  readonly photo: ImageData;
  readonly thumbnail: ImageData;
  /** The unit, its source and the median distance. */
  readonly description: string;
}

const library = {
  addFiles,
  frames: (place: Place) => new Dataset(place).frames(),
  readTable: (place: Place) => new Dataset(place).readTable(),
  readCamera: (place: Place, entry: FrameEntry) => new Dataset(place).readCamera(entry),
  save: (place: Place) => new Dataset(place).save(),

  readAnnotation: (place: Place, entry: FrameEntry, size: Size, table: ClassTable) =>
    new Dataset(place).readAnnotation(entry, size, table),

  async readFrame(place: Place, entry: FrameEntry): Promise<ReadFrame> {
    const { frame, report } = await new Dataset(place).readFrame(entry);
    const arrays = [frame.color, frame.depth].flatMap((values) => values?.buffer ?? []);
    const photo = drawPhoto(frame);
    const thumbnail = await thumbnailOf(photo);
    return transfer({ frame, report, photo, thumbnail, description: describeDepth(report) }, arrays);
  },

  async thumbnail(place: Place, entry: FrameEntry): Promise<ImageData> {
    const { frame } = await decodeFrame({ color: await new Dataset(place).require(entry.color) }, browserCodecs);
    return thumbnailOf(drawPhoto(frame));
  },

  /** For one frame or all, and only if that frame can be read with it. */
  async setCamera(place: Place, entry: FrameEntry, given: Calibration, forAll: boolean): Promise<void> {
    const camera = await asStored(given);
    if (!camera) throw new InputError('Give a camera, a depth unit or both.');
    const dataset = new Dataset(place);
    const { record = camera } = await dataset.readFrame(entry, camera);
    const ownCameras = (await dataset.folder.list()).filter((path) => path.startsWith('cameras/'));
    const paths = forAll ? [CAMERA_FILE, ...ownCameras] : [entry.camera];
    await dataset.folder.write(paths.map((path) => ({ path, bytes: encodeCamera(record) })));
  },

  /** The first room comes with its true labels and classes; later ones are left to be labelled. */
  async addRoom(place: Place): Promise<string> {
    const dataset = new Dataset(place);
    const seed = (await dataset.frames()).length;
    const name = `room-${String(seed + 1).padStart(2, '0')}`;
    const files = await datasetFiles(name, renderRoom({ seed }));
    await dataset.folder.write(files.filter(({ path }) => seed === 0 || /^(color|depth)\//.test(path)));
    return name;
  },

  async zip(place: Place): Promise<Blob> {
    const dataset = new Dataset(place);
    await dataset.save();
    const parts: Blob[] = [];
    const archive = new Zip((error, chunk) => {
      if (error) throw error;
      parts.push(new Blob([chunk]));
    });
    for (const path of await dataset.folder.list()) {
      const entry = new ZipPassThrough(`${place.name}/${path}`);
      archive.add(entry);
      entry.push((await dataset.require(path)).bytes, true);
    }
    archive.end();
    return new Blob(parts, { type: 'application/zip' });
  },
};

export type Library = typeof library;

expose(library);
