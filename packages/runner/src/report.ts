export { embedReport } from '@depthcut/report';
