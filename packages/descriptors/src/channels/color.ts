import type { ChannelGroup } from './channel';

export const colorChannels: ChannelGroup = {
  scales: [
    ['lightness', 45, 25],
    ['green-red', 6, 9],
    ['blue-yellow', 7, 12],
    ['lightness less the mean', 0, 22],
    ['green-red less the mean', 0, 7],
    ['blue-yellow less the mean', 0, 10],
  ],
  compute: ({ lab }) => [...lab, ...lab.map((layer) => layer.affine(1, -layer.mean()))],
};
