// What the verifier runs on worker threads. The main thread imports only the types.
export { checkVoiceprint, enrol } from './enrol.js';
export { scoreCandidates, usableFeatures } from './identify.js';
export { judge } from './judge.js';
export { loadDetector, loadModel } from './setup.js';
