import type { Matrix } from '../../runtime/arrays.js';
import { release } from '../../runtime/memory.js';

/** Frees an intermediate result as soon as `use` has finished with it. */
export function consuming<Result>(intermediate: Matrix, use: (matrix: Matrix) => Result): Result {
  const result = use(intermediate);
  release(intermediate.data);
  return result;
}

/** As `consuming`, for several. */
export function consumingAll<Result>(intermediates: Matrix[], use: (matrices: Matrix[]) => Result): Result {
  const result = use(intermediates);
  for (const { data } of intermediates) release(data);
  return result;
}
