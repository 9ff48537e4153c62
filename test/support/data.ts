import { resolve } from 'node:path';

const root = process.env.VOXPROOF_TEST_DATA;

/** For `skipIf`: tests on real speech need VOXPROOF_TEST_DATA. */
export const noTestData = !root;

export const testData = (...parts: string[]) => resolve(root ?? '', ...parts);
