import { loadModel } from '@depthcut/presets';
import { renderRoom } from '@depthcut/testing';

const SIZE = { width: 240, height: 180 };
export const FUTON = 99;

/** Rooms in which only the bed is painted, as a class that no shipped model has, at the end of a model's own list. */
export async function futons(model) {
  const painted = (seed) => {
    const { frame, truth, classes } = renderRoom({ seed, ...SIZE });
    const bed = classes.find(({ name }) => name === 'bed').id;
    return { frame, labels: truth.labels.map((id) => (id === bed ? FUTON : 0)) };
  };
  const classes = [...(await loadModel(model)).classes, { id: FUTON, name: 'futon', color: '#123456', object: true }];
  return { dataset: { classes, frames: { a: painted(1), b: painted(2), c: painted(3) } }, unseen: painted(4) };
}

/** The new class's IoU, and the share of the other pixels that keep their class. */
export function compare(before, after, painted) {
  const count = (holds) =>
    painted.filter((_, pixel) => holds(painted[pixel] === FUTON, after[pixel], before[pixel])).length;
  return {
    overlap: count((isFuton, now) => isFuton && now === FUTON) / count((isFuton, now) => isFuton || now === FUTON),
    unchanged: count((isFuton, now, then) => !isFuton && now === then) / count((isFuton) => !isFuton),
  };
}
