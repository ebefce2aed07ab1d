// What there is to see of each stage.
import {
  counted,
  percent,
  type ClassInfo,
  type LabelMap,
  type Plane,
  type ProductName,
  type Proposals,
} from '@depthcut/core/internal';
import { planeToFrame } from '@depthcut/geometry';
import { countIds } from '@depthcut/io/internal';
import type { Prediction } from '../labelling/internal';
import { classColors, LABEL_ALPHA, pack, pixelsOf, RAMPS } from '../pictures/colors';
import { drawIds, drawOutlines, drawRamp, outlineIds } from '../pictures/draw';
import { cloudOf, type Cloud } from './cloud';
import { timesOf, type StageTime, type Visit } from './open-frames';
import type { LayerName } from './requests';

/** What a click needs. With no model there are superpixels only. */
export interface Clickables {
  readonly outlines: LabelMap;
  readonly proposals?: Proposals;
}

export interface Scale {
  readonly stops: readonly string[];
  readonly low: number;
  readonly high: number;
  readonly unit: string;
}

export interface Layer {
  readonly picture?: ImageData;
  readonly summary?: string;
  /** A number for each pixel, and the scale that they are drawn on. */
  readonly values?: Float32Array;
  readonly scale?: Scale;
  /** The classes that were found, largest first. */
  readonly legend?: readonly (ClassInfo & { readonly share: number })[];
  readonly prediction?: Prediction;
  readonly clickables?: Clickables;
  readonly cloud?: Cloud;
}

export interface TimedLayer extends Layer {
  readonly times: readonly StageTime[];
}

interface LayerKind {
  /** What it takes the time of. */
  readonly products: readonly ProductName[];
  draw(visit: Visit): Promise<Layer>;
}

const SUPERPIXEL_OUTLINE = pack([255, 235, 60], 210);
/** The share of distances at either end that fall off their scale. */
const OUTLIERS = 0.01;
const DISTANCE_SAMPLES = 4096;

function onScale(plane: Plane, scale: Scale): Layer {
  return { picture: drawRamp(plane, scale.stops, scale.low, scale.high), values: plane.values, scale };
}

export async function predictionOf({ run, pipeline }: Visit): Promise<Prediction> {
  return { ...(await run.get('labelling')), classes: pipeline.classes };
}

export function drawPrediction(prediction: Prediction): ImageData {
  return drawIds(prediction, prediction.labels, classColors(prediction.classes, LABEL_ALPHA));
}

function describePrediction(prediction: Prediction): Layer {
  const { labels, classes, objects } = prediction;
  const pixels = countIds(labels);
  const legend = classes
    .map((info) => ({ ...info, share: (pixels[info.id] ?? 0) / labels.length }))
    .filter(({ share }) => share > 0)
    .sort((first, second) => second.share - first.share);
  return { legend, summary: counted(objects.length, 'object') };
}

const LAYERS: Record<LayerName, LayerKind> = {
  photo: { products: [], draw: () => Promise.resolve({}) },
  depth: {
    products: [],
    async draw({ run, frame }) {
      const values = (await run.get('measuredDepth')).map((metres) => metres || NaN);
      const measured = values.filter((metres) => metres > 0);
      const stride = Math.ceil(measured.length / DISTANCE_SAMPLES);
      const sample = measured.filter((_, index) => index % stride === 0).sort();
      const [low, high] = [OUTLIERS, 1 - OUTLIERS].map((share) => sample[Math.floor(share * sample.length)]);
      const summary = `${percent(1 - measured.length / values.length)} holes, in black`;
      return { ...onScale({ ...frame, values }, { stops: RAMPS.distance, low, high, unit: 'm' }), summary };
    },
  },
  normals: {
    products: ['normals'],
    async draw({ run, frame }) {
      const [{ fine }, view] = [await run.get('normals'), await run.get('view')];
      const [right, down, forward] = fine.map((values) => planeToFrame({ ...view, values }, view, frame).values);
      const picture = new ImageData(frame.width, frame.height);
      const level = (component: number): number => Math.round(127.5 + 127 * component);
      pixelsOf(picture).set(
        Uint32Array.from(right, (x, pixel) => pack([level(x), level(-down[pixel]), level(-forward[pixel])])),
      );
      return { picture, summary: 'Red faces right, green up, blue the camera' };
    },
  },
  height: {
    products: ['roomPoints'],
    async draw({ run, frame }) {
      const [, values] = await run.get('roomPoints');
      const [view, { min, max }] = [await run.get('view'), await run.get('room')];
      const scale = { stops: RAMPS.height, low: 0, high: max[1] - min[1], unit: 'm' };
      return { ...onScale(planeToFrame({ ...view, values }, view, frame), scale), summary: 'Above the ground' };
    },
  },
  superpixels: {
    products: ['segments'],
    async draw({ run }) {
      const segments = await run.get('segments');
      return { picture: drawOutlines(segments, SUPERPIXEL_OUTLINE), summary: `${segments.count} superpixels` };
    },
  },
  boundaries: {
    products: ['boundaryMap'],
    draw: async ({ run }) =>
      onScale(await run.get('boundaryMap'), { stops: RAMPS.strength, low: 0, high: 1, unit: '' }),
  },
  proposals: {
    products: ['proposals', 'outlines'],
    async draw({ run }) {
      const [proposals, outlines] = [await run.get('proposals'), await run.get('outlines')];
      const summary = `${proposals.regions.count} proposals. Point at one, and turn the wheel.`;
      return { clickables: { proposals, outlines }, summary };
    },
  },
  labels: {
    products: ['labelling'],
    async draw(visit) {
      const prediction = await predictionOf(visit);
      const picture = outlineIds(drawPrediction(prediction), prediction.instances);
      return { ...describePrediction(prediction), picture, prediction };
    },
  },
  confidence: {
    products: ['labelling'],
    async draw(visit) {
      const prediction = await predictionOf(visit);
      const scale = { stops: RAMPS.confidence, low: 0, high: 1, unit: '' };
      return { ...onScale({ ...prediction, values: prediction.confidence }, scale), prediction };
    },
  },
  cloud: {
    products: ['labelling', 'room'],
    async draw(visit) {
      const prediction = await predictionOf(visit);
      return { ...describePrediction(prediction), cloud: await cloudOf(visit, prediction) };
    },
  },
};

export async function drawLayer(visit: Visit, name: LayerName): Promise<TimedLayer> {
  const layer = await LAYERS[name].draw(visit);
  return { ...layer, times: await timesOf(visit, LAYERS[name].products) };
}
