export { hashBytes as sha256 } from '@depthcut/io/internal/node';
