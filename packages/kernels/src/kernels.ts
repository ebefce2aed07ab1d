import { KERNEL_BYTES, type Kernels } from './generated/kernels';
import { loadKernels } from './load';

export const kernels = loadKernels<Kernels>(KERNEL_BYTES);
