import type { EdgeWeight } from '@depthcut/core/internal';
import { withArena, type Address } from '@depthcut/kernels/internal';

/** The arguments that every weight's kernel starts with. */
type Run = readonly [weights: Address, count: number, planes: Address, step: number];

/** An edge weight whose kernel reads these planes of the frame's size. It is handed the part that a run covers. */
export function pairwise(planes: readonly Float32Array[], kernel: (run: Run, stride: number) => void): EdgeWeight {
  return {
    weigh(first, step, weights) {
      withArena((arena) => {
        const stride = weights.length + step;
        const block = arena.allocate(planes.length * stride);
        planes.forEach((plane, index) =>
          arena.write(block + 4 * index * stride, plane.subarray(first, first + stride)),
        );
        const address = arena.put(weights);
        kernel([address, weights.length, block, step], stride);
        weights.set(arena.view(Float32Array, address, weights.length));
      });
    },
  };
}
