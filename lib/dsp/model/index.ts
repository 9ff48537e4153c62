export * from './adaptation.js';
export * from './alignment.js';
export * from './gmm.js';
export * from './matrices.js';
export * from './regression.js';
export * from './scoring.js';
