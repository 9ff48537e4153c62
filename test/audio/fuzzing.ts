import { Random } from '../../lib/runtime/random.js';

export const fuzzRuns = Number(process.env.VOXPROOF_FUZZ_RUNS ?? 3000);

// Most mutants are refused, and capturing each error's stack would take most of a long run.
if (fuzzRuns > 100_000) Error.stackTraceLimit = 0;

/** A seeded copy of one of the samples with a few bytes changed, inserted, removed or cut off. */
export function mutant(samples: readonly Buffer[], tokens: readonly Buffer[], seed: number) {
  const random = new Random(seed);
  let bytes = Buffer.from(random.pick(samples));
  for (let edits = 1 + random.integer(4); edits > 0; edits--) {
    // Headers come first, so favour the start.
    const at = Math.floor(random.uniform() ** 2 * bytes.length);
    const token = random.pick(tokens);
    const choice = random.integer(10);
    if (choice < 3) bytes[at] = random.integer(256);
    else if (choice < 6) token.copy(bytes, at);
    else if (choice < 8) bytes = Buffer.concat([bytes.subarray(0, at), token, bytes.subarray(at)]);
    else if (choice < 9) bytes = Buffer.concat([bytes.subarray(0, at), bytes.subarray(at + 1 + random.integer(8))]);
    else bytes = bytes.subarray(0, random.integer(bytes.length));
  }
  return bytes;
}
