import {
  averagingLinks,
  enlargingLinks,
  repeatingLinks,
  type Convolution,
  type Maps,
  type Pass,
} from '@depthcut/learn/internal';

/** Input cells to an output cell, along each side. */
export const STRIDE = 2;

/** Three halvings, wide windows and the frame's mean at the bottom, and two steps back up that join the finer levels. */
export function pyramid(pass: Pass, input: Maps, width: number): Maps {
  const layer = (name: string, maps: Maps, convolution: Convolution, addend?: Maps): Maps =>
    pass.activate(name, pass.convolve(name, maps, convolution), addend);
  const block = (name: string, maps: Maps, dilation: number): Maps => {
    const outputs = maps.columns;
    return layer(`${name}-mix`, layer(name, maps, { size: 3, dilation, outputs }), { size: 1, outputs }, maps);
  };
  const mix = (name: string, maps: Maps, outputs: number): Maps => pass.convolve(name, maps, { size: 1, outputs });
  // Mixing before enlarging gives the same for a quarter of the work.
  const join = (name: string, finer: Maps, mixed: Maps): Maps => {
    const links = enlargingLinks(mixed.grid, finer.grid);
    return pass.activate(name, pass.addInto(mix(name, finer, mixed.columns), mixed, links));
  };

  const narrow = 4 * Math.ceil((width * 3) / 16);
  const fine = layer('fine', input, { size: STRIDE, stride: STRIDE, outputs: width / 2 });
  const middle = block('middle-1', layer('middle', fine, { size: 3, stride: 2, outputs: narrow }), 1);
  let coarse = layer('coarse', middle, { size: 3, stride: 2, outputs: width });
  for (const dilation of [1, 2, 4]) coarse = block(`coarse-${dilation}`, coarse, dilation);

  const { grid } = coarse;
  const mean = pass.addInto(pass.zeros({ ...grid, width: 1, height: 1 }, width), coarse, averagingLinks(grid));
  const context = pass.addInto(mix('context', coarse, width), mix('mean', mean, width), repeatingLinks(grid));
  return join('output', fine, mix('enlarge', join('join', middle, context), narrow));
}
