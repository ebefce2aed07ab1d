export { inspectDataset, inspectFrame, openDataset, readClasses } from './dataset';
export { exportCoco } from './export-coco';
export { readIds, readLabelledFrame, readTruth } from './file-reader';
export { importDataset } from './import';
export { checkOutputs, outputsAreCurrent, writeOutputs } from './output-folder';
export { readCamera, readFrame, readFrameWithReport } from './read-frame';
export { readPrediction } from './read-prediction';
export { encodeJpeg } from './sharp-codecs';
