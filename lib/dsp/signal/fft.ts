import { nativeRoutine } from '../../runtime/addon.js';
import type { Matrix } from '../../runtime/arrays.js';

// The core returns nothing when it fills the caller's matrix.
type Transform = (input: Matrix, output?: Matrix) => Matrix;

const forward = nativeRoutine<Transform>('realFft');
const inverse = nativeRoutine<Transform>('inverseRealFft');

/**
 * The spectrum of each row: rows × size to rows × (size + 2), the real and imaginary parts of bins 0 to size / 2 in
 * turn. `size` is a power of two from 16. A given `output` is filled and returned, which saves allocating.
 */
export function realFft(signals: Matrix, output?: Matrix): Matrix {
  const made = forward(signals, output);
  return output ?? made;
}

/** The inverse of `realFft`, scaled so that the two give the signals back. */
export function inverseRealFft(spectra: Matrix, output?: Matrix): Matrix {
  const made = inverse(spectra, output);
  return output ?? made;
}
