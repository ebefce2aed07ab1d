export { contractTests } from './contract-tests';
