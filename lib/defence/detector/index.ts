export { detectorCountermeasure, detectorScore } from './detector.js';
export { bundledDetectorPath, readDetector, writeDetector, type DetectorModel } from './model-file.js';
export { formatHeldOut, trainDetector, type DetectorRecording, type TrainedDetector } from './train.js';
