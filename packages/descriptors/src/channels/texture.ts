import { kernels } from '../kernels';
import { halfSize, Layer, length, sumLayers } from '../layer';
import { SAMPLE_STEP, type ChannelGroup, type ChannelScale } from './channel';

const BINS = 6;
/** Added to luma before the logarithm, so that noise in the dark does not pass for texture. */
const DARK_LUMA = 10;
/** Added to each bin, so that flat areas have even shares. */
const FAINT_GRADIENT = 0.001;
const FAINT_CHROMA_GRADIENT = 0.5;
/** In view pixels. */
const COARSE_BLUR = 1.5;
const CONTRAST_SIGMAS = [2, 8];
/** Lightness differences beyond this are squashed. */
const STRONG_CONTRAST = 15;

/** Gradient strength by unsigned orientation, at half the size. */
export function orientationBins(grey: Layer): Layer[] {
  const { arena, width, height } = grey;
  const size = halfSize(grey);
  const stride = size.width * size.height + 4;
  const bins = arena.allocate(BINS * stride);
  kernels().orientationBins(grey.address, width, height, bins, stride, arena.allocate(8 * (width + 8)));
  return Array.from({ length: BINS }, (_, bin) => new Layer(arena, size, bins + 4 * bin * stride));
}

/** The square roots of the bins' shares, and the log of their sum. `sigma` is in view pixels. */
function poolBins(bins: readonly Layer[], sigma: number): Layer[] {
  const pooled = bins.map((bin) => bin.blur(sigma / SAMPLE_STEP).affine(1, FAINT_GRADIENT));
  const sum = sumLayers(pooled);
  return [...pooled.map((bin) => bin.over(sum).sqrt()), sum.log()];
}

function binScales(scale: string, strengthCentre: number, strengthSpread: number): ChannelScale[] {
  const shares = Array.from({ length: BINS }, (_, bin): ChannelScale => {
    const name = `${scale} ${30 * bin}°`;
    // Rooms have more level and upright edges than slanted ones.
    return bin % 3 === 0 ? [name, 0.43, 0.22] : [name, 0.34, 0.14];
  });
  return [...shares, [`${scale} strength`, strengthCentre, strengthSpread]];
}

export const textureChannels: ChannelGroup = {
  scales: [
    ...binScales('fine texture', -1.9, 1.3),
    ...binScales('medium texture', -1.6, 1.3),
    ...binScales('coarse texture', -2, 1.2),
    ['chroma gradient', 1.7, 0.94],
    ['fine contrast', 0, 0.23],
    ['coarse contrast', 0, 0.42],
  ],
  compute({ scene: { detail }, lab: [lightness, ...chroma] }) {
    const fine = Layer.of(lightness.arena, detail.values, detail).log(DARK_LUMA);
    const medium = fine.halve();
    const fineBins = orientationBins(fine).map((bin) => bin.halve());
    return [
      ...poolBins(fineBins, 1.5),
      ...poolBins(orientationBins(medium), 2),
      ...poolBins(orientationBins(medium.blur(COARSE_BLUR)), 4),
      length(chroma.flatMap((layer) => layer.differences())).log(FAINT_CHROMA_GRADIENT),
      ...CONTRAST_SIGMAS.map((sigma) => lightness.minus(lightness.blur(sigma / SAMPLE_STEP)).tanh(1 / STRONG_CONTRAST)),
    ];
  },
};
