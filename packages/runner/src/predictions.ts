// Reads results back from an output folder, whichever tool wrote them.
import { join } from 'node:path';
import { InputError, type Services, type Size } from '@depthcut/core/internal';
import type { Found, SavedFrame } from '@depthcut/engine/internal';
import { checkSameSize, countsOf, fillsImage, outputPath, RLE, type OutputKind } from '@depthcut/io/internal';
import { readIds, readInputFile, readPrediction, toDatasetId } from '@depthcut/io/internal/node';
import * as z from 'zod';

const PROPOSALS = z.array(z.object({ segmentation: RLE }));
const OBJECTS = z.array(z.object({ classId: z.int(), score: z.number(), mask: RLE })).max(65_535);

function pathOf(kind: OutputKind, { folder, name }: SavedFrame): string {
  return join(folder, outputPath(kind, name));
}

async function readJson<Schema extends z.ZodType>(path: string, schema: Schema): Promise<z.output<Schema>> {
  const { bytes } = await readInputFile(path);
  try {
    return schema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(new z.ZodError([error.issues[0]])) : String(error);
    throw new InputError(`${path}: is not a list of masks as depthcut writes it (${reason.replace(/\s+/g, ' ')}).`);
  }
}

/** Sets the mask's pixels to `id` in an image of the frame's size. */
function paint(image: Uint8Array | Uint16Array, id: number, rle: z.output<typeof RLE>, path: string, size: Size): void {
  const { width, height } = size;
  checkSameSize(path, { width: rle.size[1], height: rle.size[0] }, 'its truth', size);
  const counts = countsOf(rle);
  if (!fillsImage(counts, size)) throw new InputError(`${path}: holds a mask whose runs do not add up to its size.`);
  for (let run = 0, start = 0; run < counts.length; start += counts[run++]) {
    if (run % 2 === 0) continue;
    for (let at = start; at < start + counts[run]; at++) image[(at % height) * width + Math.floor(at / height)] = id;
  }
}

async function readIdMap(kind: OutputKind, saved: SavedFrame): Promise<Uint16Array> {
  const path = pathOf(kind, saved);
  const image = await readIds(path);
  checkSameSize(path, image, 'its truth', saved);
  return image.ids;
}

/** An 8-bit grey image, as values from 0 to 1. */
async function readFractions(kind: OutputKind, saved: SavedFrame): Promise<Float32Array> {
  const levels = await readIdMap(kind, saved);
  const tooHigh = levels.find((level) => level > 255);
  if (tooHigh) throw new InputError(`${pathOf(kind, saved)}: holds the value ${tooHigh}, but must be 8-bit grey.`);
  return Float32Array.from(levels, (level) => level / 255);
}

async function readProposals(saved: SavedFrame): Promise<Found['proposals']> {
  const path = pathOf('proposals', saved);
  const proposals = await readJson(path, PROPOSALS);
  return {
    count: proposals.length,
    maskAt(index) {
      const mask = new Uint8Array(saved.width * saved.height);
      paint(mask, 1, proposals[index].segmentation, path, saved);
      return mask;
    },
  };
}

/** Where masks overlap, the one with the higher score keeps the pixel. */
async function readObjects(saved: SavedFrame): Promise<Found['objects']> {
  const path = pathOf('objects', saved);
  const detections = (await readJson(path, OBJECTS)).map((object, index) => ({
    ...object,
    id: index + 1,
    classId: toDatasetId(object.classId, saved, path),
  }));
  const instances = new Uint16Array(saved.width * saved.height);
  for (const { id, mask } of detections.toSorted((a, b) => a.score - b.score)) paint(instances, id, mask, path, saved);
  return { instances, detections };
}

export const PREDICTION_READERS: Services['predictions'] = {
  labels: async (saved, { crop, classes }) => ({
    labels: crop(await readPrediction(saved.folder, saved.name, saved, classes, saved)),
  }),
  async objects(saved, { crop }) {
    const { instances, detections } = await readObjects(saved);
    return { instances: crop(instances), detections };
  },
  async proposals(saved, { crop }) {
    const { count, maskAt } = await readProposals(saved);
    return { count, maskAt: (index) => crop(maskAt(index)) };
  },
  superpixels: async (saved, { crop }) => crop(await readIdMap('superpixels', saved)),
  boundaries: async (saved, { crop }) => crop(await readFractions('boundaries', saved)),
};
