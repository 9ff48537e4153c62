import { packagePath } from '../../runtime/package.js';

export const bundledModelPath = packagePath('models/default.safetensors');

/** Of a model as a command's user names it: by its file, or as `bundled`. */
export const modelPath = (name: string): string => (name === 'bundled' ? bundledModelPath : name);
