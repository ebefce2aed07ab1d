import type { ChannelGroup } from './channel';

export const colorChannels: ChannelGroup = {
  scales: [
    ['lightness', 42, 27],
    ['green-red', 7.3, 7.6],
    ['blue-yellow', 6.4, 13],
    ['lightness less the mean', 0, 24],
    ['green-red less the mean', 0, 6.5],
    ['blue-yellow less the mean', 0, 11],
  ],
  compute: ({ lab }) => [...lab, ...lab.map((layer) => layer.affine(1, -layer.mean()))],
};
