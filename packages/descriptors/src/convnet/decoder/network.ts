import type { Size } from '@depthcut/core/internal';
import { sameLinks, splittingLinks, type Maps, type Pass } from '@depthcut/learn/internal';

/** Output cells to a patch, along each side. */
export const SPLIT = 2;

export function scaleGrid({ width, height }: Size, factor: number): Size {
  return { width: factor * width, height: factor * height };
}

/**
 * Mixes the backbone's patches with their neighbours and with the channels, then sharpens them by the channels at twice
 * the resolution. In a frame with no depth the channels are all 0.
 */
export function decoder(pass: Pass, patches: Maps, channels: Maps, width: number): Maps {
  const mix = (name: string, maps: Maps, outputs: number): Maps => pass.convolve(name, maps, { size: 1, outputs });
  const local = pass.activate('local', mix('local', channels, width / 4));
  const gathered = pass.convolve('gather', local, { size: SPLIT, stride: SPLIT, outputs: width });
  let coarse = pass.activate('input', pass.addInto(mix('input', patches, width), gathered, sameLinks(patches.grid)));
  for (const dilation of [1, 3]) {
    const name = `block-${dilation}`;
    const narrow = pass.activate(name, pass.convolve(name, coarse, { size: 3, dilation, outputs: width / 2 }));
    coarse = pass.activate(`${name}-mix`, mix(`${name}-mix`, narrow, width), coarse);
  }
  const links = splittingLinks(coarse.grid);
  return pass.activate(
    'output',
    pass.addInto(mix('output', local, width / 2), mix('enlarge', coarse, width / 2), links),
  );
}
