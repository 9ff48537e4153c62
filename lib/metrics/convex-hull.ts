import { forEachOperatingPoint } from './curves.js';
import type { ErrorRates } from './error-rates.js';
import { sortBoth, type Scores } from './sorted-scores.js';

/** The corners of the ROC's convex hull, from the lowest threshold to rejecting all. */
export function rocConvexHull(genuine: Scores, impostor: Scores): ErrorRates[] {
  const [targets, others] = sortBoth(genuine, impostor);
  // Counts, so that the test for a turn is exact.
  const misses: number[] = [];
  const accepts: number[] = [];
  let size = 0;
  forEachOperatingPoint(targets, others, (missed, accepted) => {
    for (; size > 1; size--) {
      const a = size - 2;
      const b = size - 1;
      if ((misses[b] - misses[a]) * (accepted - accepts[a]) > (accepts[b] - accepts[a]) * (missed - misses[a])) break;
    }
    misses[size] = missed;
    accepts[size++] = accepted;
  });
  return misses
    .slice(0, size)
    .map((missed, corner) => ({ far: accepts[corner] / others.count, frr: missed / targets.count }));
}

/** The EER of the ROC's convex hull: the best that choosing at random between two thresholds can reach. */
export function rocchEer(genuine: Scores, impostor: Scores): number {
  const hull = rocConvexHull(genuine, impostor);
  const crossing = hull.findIndex(({ far, frr }) => frr >= far);
  const after = hull[crossing];
  // Failures to acquire alone can keep FRR above FAR.
  if (crossing === 0) return (after.far + after.frr) / 2;
  const before = hull[crossing - 1];
  const share = (before.far - before.frr) / (before.far - before.frr + after.frr - after.far);
  return before.frr + share * (after.frr - before.frr);
}
