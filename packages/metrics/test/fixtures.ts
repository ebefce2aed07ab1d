import type { Truth } from '@depthcut/core/internal';

export const classes = ['wall', 'chair', 'table'].map((name, index) => ({
  id: index + 1,
  name,
  color: '#000000',
  object: name !== 'wall',
}));

export const digits = (text: string) => [...text.replaceAll(' ', '')].map(Number);

/** A frame of one row, with a digit for each pixel. */
export function rowTruth(labels: string, objects = labels): Truth {
  return {
    width: digits(labels).length,
    height: 1,
    labels: Uint16Array.from(digits(labels)),
    objects: Int32Array.from(digits(objects)),
    objectCount: Math.max(...digits(objects)),
  };
}
