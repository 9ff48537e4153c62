import { execFileSync, spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cpuQuota } from '../../lib/runtime/cpu-quota.js';
import { release } from '../../lib/runtime/memory.js';
import { importOptional } from '../../lib/runtime/optional-peer.js';
import { deriveSeed, Random } from '../../lib/runtime/random.js';
import { lacks } from '../support/programs.js';

const script = (source: string) => ['--input-type=module', '-e', source];

describe('the addon', () => {
  const useCore = `
    import { instructionSet, mfcc, melCepstrum } from 'voxproof/dsp';
    const audio = { samples: Float32Array.from({ length: 4000 }, (_, i) => Math.sin(i * i / 9000)), sampleRate: 16000 };
    console.log(JSON.stringify([instructionSet(), mfcc(audio).data[40], melCepstrum(audio).data[40]]));`;
  const natively = (env = {}) =>
    JSON.parse(execFileSync(process.execPath, script(useCore), { encoding: 'utf8', env: { ...process.env, ...env } }));

  it('uses the instruction set that VOXPROOF_ISA names', () => {
    expect(natively({ VOXPROOF_ISA: 'baseline' })[0]).toBe('baseline');
  });

  it('refuses one that the CPU lacks', () => {
    const { stderr } = spawnSync(process.execPath, script(useCore), {
      encoding: 'utf8',
      env: { ...process.env, VOXPROOF_ISA: 'mmx' },
    });
    expect(stderr).toMatch(/one that this CPU has \(.*baseline\) for VOXPROOF_ISA/);
  });

  it.skipIf(process.arch !== 'x64' || lacks('qemu-x86_64')).each([
    ['Nehalem', 'baseline'],
    ['Haswell', 'avx2'],
  ])('runs on an emulated %s with %s', (cpu, expected) => {
    const output = execFileSync('qemu-x86_64', ['-cpu', cpu, process.execPath, ...script(useCore)], {
      encoding: 'utf8',
      stdio: 'pipe',
    });
    const [, ...values] = natively();
    expect(JSON.parse(output)).toEqual([expected, ...values.map((value: number) => expect.closeTo(value, 2))]);
  });

  it('loads in several worker threads, and survives their being stopped in the middle of a call', () => {
    const work = `
      const { melCepstrum } = require('voxproof/dsp');
      const audio = { samples: new Float32Array(160000).map(Math.random), sampleRate: 16000 };
      for (;;) require('node:worker_threads').parentPort.postMessage(melCepstrum(audio).rows);`;
    const host = `
      import { once } from 'node:events';
      import { Worker } from 'node:worker_threads';
      for (const worker of [1, 2, 3].map(() => new Worker(${JSON.stringify(work)}, { eval: true, execArgv: [] }))) {
        once(worker, 'message').then(([rows]) => worker.terminate().then(() => console.log(rows)));
      }`;
    expect(execFileSync(process.execPath, script(host), { encoding: 'utf8' })).toBe('2000\n'.repeat(3));
  });
});

describe('the thread pool', () => {
  it('finishes pending work, keeps the class and code of errors, and then lets the process end', () => {
    const host = `
      import { sharedPool } from './dist/runtime/pool.js';
      sharedPool().jobsOf('runtime/files.js')('readText', 'absent.txt').catch((error) => console.log(error.name, error.code));`;
    expect(execFileSync(process.execPath, script(host), { encoding: 'utf8' })).toBe('VoxproofError FILE_UNREADABLE\n');
  });

  it.each([
    [{}, Infinity],
    [{ '/proc/self/cgroup': '0::/\n', '/sys/fs/cgroup/cpu.max': 'max 100000\n' }, Infinity],
    [{ '/proc/self/cgroup': '0::/\n', '/sys/fs/cgroup/cpu.max': '150000 100000\n' }, 1.5],
    [
      {
        '/proc/self/cgroup': '0::/pod/app\n',
        '/sys/fs/cgroup/pod/app/cpu.max': '800000 100000',
        '/sys/fs/cgroup/pod/cpu.max': '200000 100000',
      },
      2,
    ],
    [
      {
        '/proc/self/cgroup': '4:cpu,cpuacct:/docker/1\n',
        '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': '300000\n',
        '/sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000\n',
      },
      3,
    ],
    [
      {
        '/proc/self/cgroup': '4:cpu:/\n',
        '/sys/fs/cgroup/cpu/cpu.cfs_quota_us': '-1\n',
        '/sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000\n',
      },
      Infinity,
    ],
  ])('reads the CPU quota in %j', (files: Record<string, string>, cores) => {
    expect(cpuQuota((path) => files[path] ?? '')).toBe(cores);
  });
});

describe('randomness', () => {
  it('has the moments of a normal distribution', () => {
    const random = new Random(7);
    const values = Array.from({ length: 50_000 }, () => random.normal());
    const moment = (power: number) => values.reduce((sum, value) => sum + value ** power, 0) / values.length;
    expect([moment(1), moment(2), moment(4) / 3]).toEqual([0, 1, 1].map((value) => expect.closeTo(value, 1)));
  });

  it('samples without repeats', () => {
    fc.assert(
      fc.property(fc.uniqueArray(fc.integer()), fc.nat(20), fc.nat(), (items, count, seed) => {
        const sample = new Random(seed).sample(items, count);
        expect(new Set(sample).size).toBe(Math.min(count, items.length));
        expect(items).toEqual(expect.arrayContaining(sample));
      }),
    );
  });

  it('derives different seeds from identities that would join alike', () => {
    expect(deriveSeed(1, 'ab', 'c')).not.toBe(deriveSeed(1, 'a', 'bc'));
  });
});

it('gives the install line for a missing optional peer', async () => {
  const missing = Object.assign(new Error(), { code: 'ERR_MODULE_NOT_FOUND' });
  await expect(importOptional('PostgreSQL', 'pg', Promise.reject(missing))).rejects.toThrow('run "npm install pg"');
});

it('releases the buffers that it can, and passes over the rest', () => {
  const [own, shared] = [new Float32Array(8), new Float32Array(new SharedArrayBuffer(32))];
  const [pooled, part] = [Buffer.from('text'), new Float32Array(8).subarray(4)];
  release({ nested: new Map([['key', [own]]]) }, undefined, shared, pooled, part);
  expect([own, shared, pooled, part].map(({ length }) => length)).toEqual([0, 8, 4, 4]);
});
