import { forEachOperatingPoint } from './curves.js';
import type { ErrorRates } from './error-rates.js';
import { sortBoth, type Scores } from './sorted-scores.js';

/** The corners of the ROC's convex hull, from the lowest threshold to rejecting all. */
export function rocConvexHull(genuine: Scores, impostor: Scores): ErrorRates[] {
  const [targets, others] = sortBoth(genuine, impostor);
  // Counts, so that the test for a turn is exact.
  const xs: number[] = [];
  const ys: number[] = [];
  let size = 0;
  forEachOperatingPoint(targets, others, (x, y) => {
    for (; size > 1; size--) {
      const a = size - 2;
      const b = size - 1;
      if ((xs[b] - xs[a]) * (y - ys[a]) > (ys[b] - ys[a]) * (x - xs[a])) break;
    }
    xs[size] = x;
    ys[size++] = y;
  });
  return xs.slice(0, size).map((misses, corner) => ({ far: ys[corner] / others.count, frr: misses / targets.count }));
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
