export { embedReport } from '@depthcut/report/internal';
