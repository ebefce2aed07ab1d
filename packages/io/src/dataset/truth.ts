import type { Truth } from '@depthcut/core/internal';
import type { IdImage } from '../images/ids';
import { fileError } from '../input-file';
import { connectedAreas } from './areas';
import { backgroundRow } from './coverage';
import type { ClassTable } from './classes';

/** Smaller areas are labelled pixels like any other, but no objects. */
export const MIN_OBJECT_PIXELS = 100;

/** `name` is the label file's. Without `instances`, an object is a 4-connected area of one stored id. */
export function createTruth(name: string, stored: IdImage, table: ClassTable, instances?: IdImage): Truth {
  const labels = toClassIds(name, stored.ids, table);
  const objects = instances ? new Int32Array(instances.ids) : connectedAreas(stored);
  return { width: stored.width, height: stored.height, labels, objects, objectCount: keepLarge(objects) };
}

export function toClassIds(name: string, stored: Uint16Array, table: ClassTable): Uint16Array {
  const { classOfStored } = table;
  const labels = new Uint16Array(stored.length);
  for (let pixel = 0; pixel < stored.length; pixel++) {
    const id = classOfStored[stored[pixel]] ?? -1;
    if (id < 0) throw unclaimedError(name, stored, table);
    labels[pixel] = id;
  }
  return labels;
}

function unclaimedError(name: string, stored: Uint16Array, table: ClassTable): Error {
  const unclaimed = [...new Set(stored)].filter((id) => (table.classOfStored[id] ?? -1) < 0).sort((a, b) => a - b);
  const listed = unclaimed.slice(0, 10).join(' ');
  const unlabelled = table.classOfStored[0] === 0 ? `0 ${listed}` : listed;
  return fileError(
    name,
    `holds ${unclaimed.length > 1 ? 'ids' : 'id'} ${listed}${unclaimed.length > 10 ? ' and more' : ''}, which no row of ` +
      `${table.name} claims. Add the row "${unclaimed[0]},NAME" for a class. Under the columns "id,name,from", the row ` +
      `"${backgroundRow(table)}" makes one class of all that is not listed, and "0,unlabelled,${unlabelled}" leaves such pixels out.`,
  );
}

/** Renumbers the areas that are large enough from 1, in place, and counts them. */
function keepLarge(areas: Int32Array): number {
  let last = 0;
  for (let pixel = 0; pixel < areas.length; pixel++) if (areas[pixel] > last) last = areas[pixel];
  const sizes = new Int32Array(last + 1);
  for (let pixel = 0; pixel < areas.length; pixel++) sizes[areas[pixel]]++;
  let count = 0;
  const numbers = sizes.map((size, area) => (area > 0 && size >= MIN_OBJECT_PIXELS ? ++count : 0));
  for (let pixel = 0; pixel < areas.length; pixel++) areas[pixel] = numbers[areas[pixel]];
  return count;
}
