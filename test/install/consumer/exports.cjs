// Every export loads, and `require` and `import` give the same module.
/* eslint-disable @typescript-eslint/no-require-imports */
const assert = require('node:assert/strict');

const { exports: subpaths } = require('voxproof/package.json');

(async () => {
  for (const subpath of Object.keys(subpaths).filter((path) => !path.endsWith('.json'))) {
    const name = subpath.replace('.', 'voxproof');
    const required = require(name);
    assert.notDeepEqual(Object.keys(required), [], `${name} is empty`);
    assert.deepEqual({ ...(await import(name)) }, { ...required });
  }
})();
