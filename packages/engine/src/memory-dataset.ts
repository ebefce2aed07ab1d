import {
  checkFrame,
  InputError,
  medianOfSorted,
  sampleDepth,
  type ClassInfo,
  type Frame,
} from '@depthcut/core/internal';
import { defaultClass, type Dataset } from '@depthcut/io/internal';

export interface LabelledArrays {
  readonly frame: Frame;
  /** A class id for each pixel, and 0 where it is unlabelled. */
  readonly labels: ArrayLike<number>;
  /** Objects from 1. Without it, an object is a connected area of one class. */
  readonly instances?: ArrayLike<number>;
}

export interface FramesInMemory {
  /** A name alone has its position, from 1, for an id. */
  readonly classes: readonly (string | (Pick<ClassInfo, 'id' | 'name'> & Partial<ClassInfo>))[];
  /** By name. */
  readonly frames: Readonly<Record<string, LabelledArrays>>;
}

const NAME = 'the given frames';

export function toDataset(data: Dataset | FramesInMemory): Dataset {
  return 'readFrame' in data ? data : memoryDataset(data);
}

function memoryDataset({ classes: given, frames }: FramesInMemory): Dataset {
  const classes = given
    .map((info, index) =>
      typeof info === 'string' ? defaultClass(index + 1, info) : { ...defaultClass(info.id, info.name), ...info },
    )
    .sort((first, second) => first.id - second.id);
  const classOfStored = new Array<number>((classes.at(-1)?.id ?? 0) + 1).fill(-1).fill(0, 0, 1);
  for (const { id, name } of classes) {
    if (classOfStored[id] !== -1 || id >= 2 ** 16)
      throw new InputError(`The class "${name}" needs an id of its own, from 1 to 65,535.`);
    classOfStored[id] = id;
  }
  return {
    folder: NAME,
    frames: Object.keys(frames)
      .sort()
      .map((name) => ({ name, color: name, labels: name })),
    readClasses: () => Promise.resolve({ name: 'the given classes', classes, classOfStored }),
    async readFrame({ name }) {
      const frame = checkFrame(frames[name].frame);
      const median = frame.depth && medianOfSorted(sampleDepth(frame.depth));
      const stored = { width: frame.width, height: frame.height, format: 'float array' };
      const depth = median
        ? ({ unit: { metres: 1, source: 'option' }, median, stored, alignment: 'as stored' } as const)
        : undefined;
      return Promise.resolve({ frame, report: { depth, warnings: [] } });
    },
    async readLabels({ name }) {
      const {
        frame: { width, height },
        labels,
        instances,
      } = frames[name];
      const image = (given: ArrayLike<number>): { width: number; height: number; ids: Uint16Array } => {
        const ids = Uint16Array.from(given);
        if (ids.length === width * height && ids.every((id, pixel) => id === given[pixel]))
          return { width, height, ids };
        throw new InputError(
          `${name}: its labels and instances must be ${width * height} whole numbers from 0 to 65,535.`,
        );
      };
      return Promise.resolve({ labels: image(labels), instances: instances && image(instances) });
    },
  };
}
