import type { DetectionCosts } from '../../../lib/metrics/index.js';

/** EER and minDCF as a textbook has them: sort both classes, then try every threshold. */
export function eerAndMinDcf(genuine: ArrayLike<number>, impostor: ArrayLike<number>, costs: DetectionCosts) {
  const targets = Float64Array.from(genuine).sort();
  const others = Float64Array.from(impostor).sort();
  const missWeight = costs.missCost * costs.targetPrior;
  const acceptWeight = costs.falseAcceptCost * (1 - costs.targetPrior);
  let [misses, stopped] = [0, 0];
  let [eer, leastGap, leastCost] = [0, Infinity, Infinity];
  for (let rejected = -Infinity; rejected < Infinity;) {
    while (misses < targets.length && targets[misses] <= rejected) misses++;
    while (stopped < others.length && others[stopped] <= rejected) stopped++;
    const frr = misses / targets.length;
    const far = 1 - stopped / others.length;
    const gap = Math.abs(misses * others.length - (others.length - stopped) * targets.length);
    if (gap < leastGap) {
      leastGap = gap;
      eer = (far + frr) / 2;
    }
    leastCost = Math.min(leastCost, missWeight * frr + acceptWeight * far);
    rejected = Math.min(
      misses < targets.length ? targets[misses] : Infinity,
      stopped < others.length ? others[stopped] : Infinity,
    );
  }
  return { eer, minDcf: leastCost / (costs.normalised ? Math.min(missWeight, acceptWeight) : 1) };
}
