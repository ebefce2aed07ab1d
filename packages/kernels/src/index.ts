export { withArena } from './arena';
export { putMatrix, takeMatrix } from './arena-matrix';
export { blur } from './blur';
export { symmetricEigen } from './eigen';
export { logCholesky, matrixLogarithm } from './lane-matrices';
export { loadKernels } from './load';
export { multiply, multiplyAdd } from './multiply';
export { superpixelMeans } from './plane-means';
export { sumByGroup, sumOverRegions } from './row-lists';
