export type { ErrorBody, ServiceErrorCode } from './errors.js';
export type { ServiceOptions } from './options.js';
export { voxproofService } from './plugin.js';
export { createServer } from './server.js';
