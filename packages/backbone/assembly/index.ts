export { quantiseWeights } from './quantise';
