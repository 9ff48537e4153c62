export type { ErrorBody, ServiceErrorCode } from './errors.js';
export { voxproofService, type ServiceOptions } from './plugin.js';
export { createServer } from './server.js';
