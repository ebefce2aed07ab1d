import { defineStage, type PinnedAsset } from '@depthcut/core/internal';
import { cellCentres, whiteBorder } from '@depthcut/geometry/internal';
import { IMAGENET, prepareImage } from '../image';
import { dinov2Options, type Dinov2Options } from './options';
import { PATCH, patchGrid } from './patch-grid';

const published = (repository: string, commit: string, sha256: string): PinnedAsset => ({
  address: `https://huggingface.co/${repository}/resolve/${commit}/model.safetensors`,
  sha256,
});

export const DINOV2_WEIGHTS: Record<Dinov2Options['size'], PinnedAsset> = {
  small: published(
    'facebook/dinov2-small',
    'ed25f3a31f01632728cabb09d1542f84ab7b0056',
    'ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1',
  ),
  base: published(
    'facebook/dinov2-base',
    'f9e44c814b77203eaa57a6bdbbd535f21ede1415',
    'd73036b56966966d07975d696bde331762f37297e2f095de8cea0040c3aa0841',
  ),
};

/** `setUp` is the measured peak in MiB, by precision, while the file and the runtime's copy of it are both held. */
const SIZES = { small: { width: 384, setUp: { 8: 260, 32: 330 } }, base: { width: 768, setUp: { 8: 720, 32: 950 } } };

/** In MiB. The runtime's arena grows to about four heads' scores, beside the tokens and the result's copies. */
function peakMemory({ size, side, blocks, precision }: Dinov2Options): number {
  const { width, setUp } = SIZES[size];
  const tokens = (side / PATCH) ** 2;
  const floats = 4 * tokens ** 2 + tokens * width * (8 + 3 * blocks.length);
  return Math.ceil(setUp[precision] + (4 * floats) / 2 ** 20);
}

export const dinov2 = defineStage({
  kind: 'descriptor',
  form: 'dense',
  defaultPooler: 'average',
  id: 'dinov2',
  version: 1,
  description:
    'A vector for each patch of the colour image from DINOv2, a pretrained transformer that is fetched once.',
  needs: ['frame', 'view'],
  gives: 'dinov2',
  options: dinov2Options,
  services: ['inference'],
  assets: ({ size }) => ({ weights: DINOV2_WEIGHTS[size] }),
  memory: peakMemory,
  async create(options, { assets, services, onDispose }) {
    // Pipelines without this stage never load the code that builds its graph.
    const { Network } = await import('./network');
    const network = await Network.open(assets.weights, services.inference, options);
    onDispose(() => network.dispose());
    return async ({ frame, view }) => {
      const grid = patchGrid(view, options.side);
      const size = { width: PATCH * grid.width, height: PATCH * grid.height };
      const image = prepareImage({ frame, view }, size, { ...IMAGENET, margin: whiteBorder(frame) });
      return { ...(await network.run(image, grid)), pixels: cellCentres(grid, view), grid, patches: true };
    };
  },
});
