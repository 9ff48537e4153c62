export { detectorScore } from './detector.js';
export { readDetector, writeDetector, type DetectorModel } from './model-file.js';
export { trainDetector, type DetectorRecording, type TrainedDetector } from './train.js';
