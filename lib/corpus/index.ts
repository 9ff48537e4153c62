export { buildManifest, type BuiltManifest } from './build-manifest.js';
export type { Gender, Manifest, ManifestRow, Role } from './manifest-row.js';
export { readManifest, type RoleRule } from './read-manifest.js';
export type { RoleProtocol } from './roles.js';
export { synthesiseUtterance, type SyntheticUtterance } from './synthetic/utterance.js';
export { writeSyntheticCorpus, type SyntheticCorpusOptions } from './synthetic/write-corpus.js';
