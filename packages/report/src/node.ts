export { openReportJob } from './findings';
export { ReportRecorder, type ReportOptions } from './recorder';
