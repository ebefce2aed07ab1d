import { loadKernels } from '@depthcut/kernels';
import { KERNEL_BYTES, type Kernels } from './generated/kernels';

export const kernels = loadKernels<Kernels>(KERNEL_BYTES);
