export { openDataset, readClasses, type Dataset, type DatasetOptions, type FrameReference } from './dataset';
export { frameName, readInputFile } from './files';
export * from './output-folder';
export * from './read-frame';
export { readIds, readLabelledFrame, readPrediction, readTruth } from './read-truth';
export * from './sharp-codecs';
