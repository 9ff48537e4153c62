// For `voxproof study --countermeasures`: the fingerprint without the detector.
export { heardBefore as default } from '../../dist/defence/fingerprint.js';
