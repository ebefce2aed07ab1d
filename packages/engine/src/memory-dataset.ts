import {
  checkFrame,
  InputError,
  medianOfSorted,
  sampleDepth,
  type ClassInfo,
  type Frame,
} from '@depthcut/core/internal';
import { defaultClass, MAX_ID, plainTable, type Dataset, type IdImage } from '@depthcut/io/internal';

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
  const misnumbered = classes.find(
    ({ id }, at) => !Number.isInteger(id) || id <= (classes[at - 1]?.id ?? 0) || id > MAX_ID,
  );
  if (misnumbered) throw new InputError(`The class "${misnumbered.name}" needs an id of its own, from 1 to 65,535.`);
  return {
    folder: NAME,
    frames: Object.keys(frames)
      .sort()
      .map((name) => ({ name, color: name, labels: name })),
    readClasses: () => Promise.resolve(plainTable('the given classes', classes)),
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
      const { frame, labels, instances } = frames[name];
      const { width, height } = frame;
      const image = (given: ArrayLike<number>): IdImage => {
        const ids = Uint16Array.from(given);
        const count = width * height;
        if (ids.length === count && ids.every((id, pixel) => id === given[pixel])) return { width, height, ids };
        throw new InputError(`${name}: its labels and instances must be ${count} whole numbers from 0 to 65,535.`);
      };
      return Promise.resolve({ labels: image(labels), instances: instances && image(instances) });
    },
  };
}
