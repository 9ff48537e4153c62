import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { posix } from 'node:path';

type ReadFile = (path: string) => string;

function readIfPresent(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}

function withAncestors(group: string): string[] {
  return group === '/' ? [group] : [group, ...withAncestors(posix.dirname(group))];
}

/** The cores' worth of time that Linux control groups (v1 or v2) allow this process, or Infinity. */
export function cpuQuota(read: ReadFile = readIfPresent): number {
  const limits = [...read('/proc/self/cgroup').matchAll(/^\d+:([^:\n]*):(\/.*)$/gm)].flatMap(([, controllers, group]) =>
    withAncestors(group).map((folder) => {
      if (controllers === '') return read(posix.join('/sys/fs/cgroup', folder, 'cpu.max')).split(' ');
      if (!controllers.split(',').includes('cpu')) return [];
      return ['quota', 'period'].map((part) => read(posix.join('/sys/fs/cgroup/cpu', folder, `cpu.cfs_${part}_us`)));
    }),
  );
  // No limit is written as "max" (v2) or -1 (v1).
  return Math.min(...limits.map(([quota, period]) => Number(quota) / Number(period)).filter((cores) => cores > 0));
}

/** Node 20's availableParallelism ignores a container's quota. */
export function usableCores(): number {
  return Math.min(availableParallelism(), Math.ceil(cpuQuota()));
}
