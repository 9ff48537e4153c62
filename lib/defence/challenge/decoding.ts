import type { Matrix } from '../../runtime/arrays.js';

/** A word's states, as a run of columns. */
export interface WordStates {
  start: number;
  count: number;
}

// In cosines: for each state a frame moves more or less than one, and for each state left out at a word's ends.
const STEP_PENALTY = 0.1;
const END_PENALTY = 0.2;
const MAX_STEP = 3;
/** What a frame counts for between words. Noise in a pause can pass for speech, and must not pass for a word. */
const PAUSE_COSINE = 0.25;

/**
 * Moves a word's paths on by one frame, whose cosines start at `offset`. `totals` holds the best path into each state,
 * after MAX_STEP places of -Infinity. Gives the best total of a path that leaves the word now.
 */
function advance(totals: Float64Array, entry: number, cosines: Float32Array, offset: number): number {
  const last = totals.length - 1;
  let exit = -Infinity;
  for (let place = last; place >= MAX_STEP; place--) {
    const state = place - MAX_STEP;
    let best = entry - END_PENALTY * state;
    for (let step = 0; step <= MAX_STEP; step++) {
      const total = totals[place - step] - STEP_PENALTY * Math.abs(step - 1);
      if (total > best) best = total;
    }
    totals[place] = best + cosines[offset + state];
    const leaving = totals[place] - END_PENALTY * (last - place);
    if (leaving > exit) exit = leaving;
  }
  return exit;
}

/**
 * The highest sum of `cosines` (frames × states) along a path through words: each of `words` in order, or any number
 * of them in any order. -Infinity if there are too few frames.
 */
export function bestTotal(cosines: Matrix, words: readonly WordStates[], order: 'given' | 'any'): number {
  const totals = words.map(({ count }) => new Float64Array(MAX_STEP + count).fill(-Infinity));
  // exits[i + 1] is the best path that has left word i, and exits[0] the path that has not begun.
  const exits = new Float64Array(words.length + 1).fill(-Infinity, 1);
  for (let frame = 0; frame < cosines.rows; frame++) {
    const anyExit = Math.max(...exits);
    for (let word = words.length - 1; word >= 0; word--) {
      const entry = order === 'given' ? exits[word] : anyExit;
      const exit = advance(totals[word], entry, cosines.data, frame * cosines.cols + words[word].start);
      exits[word + 1] = Math.max(exit, exits[word + 1] + PAUSE_COSINE);
    }
    exits[0] += PAUSE_COSINE;
  }
  return order === 'given' ? exits[words.length] : Math.max(...exits);
}
