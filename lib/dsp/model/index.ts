export * from './adaptation.js';
export * from './gmm.js';
export * from './scoring.js';
