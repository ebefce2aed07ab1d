import type { ClassList, Energy, Frame, FrameRun, Labelling, ProductName } from '@depthcut/core/internal';
import { encodeHha } from '@depthcut/geometry';
import {
  countIds,
  drawOverlay,
  drawSuperpixels,
  encodeFractions,
  encodeIds,
  encodeLabels,
  encodeNpy,
  encodePly,
  encodePng,
  encodeRecords,
  encodeSuperpixels,
  objectRecords,
  proposalRecords,
  type CocoObject,
  type RgbImage,
} from '@depthcut/io/internal';

export interface ExportContext {
  readonly frame: Frame;
  readonly run: FrameRun;
  readonly classes: ClassList;
  encodeJpeg(image: RgbImage): Promise<Uint8Array>;
  /** With only the objects that were asked for. */
  readonly labelling: () => Promise<Labelling>;
  /** The most proposals to write. */
  readonly top?: number;
}

/** What was found in a frame, in a few numbers. */
export interface FrameSummary {
  /** Each class's share of the pixels, by name. */
  readonly classes?: Readonly<Record<string, number>>;
  readonly objects?: number;
  readonly superpixels?: number;
  /** Of the superpixels, where their method has one. */
  readonly energy?: Energy;
  readonly proposals?: number;
}

/** Something to do to a frame, and the files that can be made of it. Nothing here touches a disk. */
export interface Operation {
  readonly product: ProductName;
  /** By the name that `--export` and `outputPath` know. */
  readonly exporters: Readonly<Record<string, (context: ExportContext) => Promise<Uint8Array>>>;
  readonly defaultExports: readonly string[];
  /** Where given, `coco` can be exported too: one file for all frames. */
  cocoObjects?(context: ExportContext): Promise<readonly CocoObject[]>;
  summarize?(context: ExportContext): Promise<FrameSummary>;
}

async function hha({ run, frame }: ExportContext): Promise<Uint8Array> {
  const scene = {
    view: await run.get('view'),
    depth: await run.get('depth'),
    normals: await run.get('normals'),
    room: await run.get('room'),
    roomPoints: await run.get('roomPoints'),
  };
  return encodePng({ width: frame.width, height: frame.height, channels: 3, values: encodeHha({ frame, ...scene }) });
}

const segment: Operation = {
  product: 'labelling',
  defaultExports: ['labels', 'overlay', 'objects'],
  exporters: {
    labels: async ({ labelling, classes }) => encodeLabels(await labelling(), classes),
    overlay: async ({ labelling, frame, classes, encodeJpeg }) =>
      encodeJpeg(drawOverlay(frame, await labelling(), classes)),
    objects: async ({ labelling }) => encodeRecords(objectRecords(await labelling())),
    instances: async ({ labelling, frame }) => encodeIds((await labelling()).instances, frame),
    confidence: async ({ labelling, frame }) => encodeFractions({ ...frame, values: (await labelling()).confidence }),
    ply: async ({ labelling, frame, run }) =>
      encodePly({ ...frame, depth: await run.get('measuredDepth') }, await labelling()),
    npy: async ({ labelling, frame }) => encodeNpy((await labelling()).labels, frame),
    hha,
  },
  cocoObjects: async ({ labelling }) => objectRecords(await labelling()),
  async summarize({ labelling, classes }) {
    const { labels, objects } = await labelling();
    const counts = countIds(labels);
    const shares = classes.map(({ id, name }) => [name, (counts[id] ?? 0) / labels.length] as const);
    return { classes: Object.fromEntries(shares.filter(([, share]) => share > 0)), objects: objects.length };
  },
};

const superpixels: Operation = {
  product: 'segments',
  defaultExports: ['superpixels', 'overlay'],
  exporters: {
    superpixels: async ({ run }) => encodeSuperpixels(await run.get('segments')),
    overlay: async ({ run, frame, encodeJpeg }) => encodeJpeg(drawSuperpixels(frame, await run.get('segments'))),
    npy: async ({ run, frame }) => encodeNpy((await run.get('segments')).labels, frame),
  },
  summarize: async ({ run }) => ({
    superpixels: (await run.get('segments')).count,
    energy: (await run.get('energy')) ?? undefined,
  }),
};

const boundaries: Operation = {
  product: 'boundaryMap',
  defaultExports: ['boundaries'],
  exporters: { boundaries: async ({ run }) => encodeFractions(await run.get('boundaryMap')) },
};

const propose: Operation = {
  product: 'proposals',
  defaultExports: ['proposals'],
  exporters: {
    proposals: async ({ run, top }) =>
      encodeRecords(proposalRecords(await run.get('proposals'), await run.get('outlines'), top)),
  },
  summarize: async ({ run, top = Infinity }) => ({
    proposals: Math.min(top, (await run.get('proposals')).regions.count),
  }),
};

export const OPERATIONS = { segment, superpixels, boundaries, propose };
export type OperationName = keyof typeof OPERATIONS;
