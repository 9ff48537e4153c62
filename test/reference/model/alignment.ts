import type { ColumnRange, NearestFrames, WarpingPath } from '../../../lib/dsp/model/index.js';
import type { Matrix } from '../../../lib/runtime/arrays.js';

function squaredDistances(a: Matrix, b: Matrix, { firstColumn = 0, endColumn = a.cols }: ColumnRange) {
  const [left, right, cols] = [a.data, b.data, a.cols];
  return (row: number, distances: Float64Array) => {
    for (let other = 0; other < distances.length; other++) {
      let sum = 0;
      for (let d = firstColumn; d < endColumn; d++) {
        const difference = left[row * cols + d] - right[other * cols + d];
        sum += difference * difference;
      }
      distances[other] = sum;
    }
  };
}

export function dtw(a: Matrix, b: Matrix, columns: ColumnRange = {}): WarpingPath {
  const measure = squaredDistances(a, b, columns);
  const squared = new Float64Array(b.rows);
  // Row 0 and column 0 are a border.
  const width = b.rows + 1;
  const costs = new Float64Array((a.rows + 1) * width).fill(Infinity, 1);
  for (let i = 0; i < a.rows; i++) {
    measure(i, squared);
    for (let j = 0, corner = i * width; j < b.rows; j++, corner++) {
      const least = Math.min(costs[corner], costs[corner + 1], costs[corner + width]);
      costs[corner + width + 1] = least + Math.sqrt(squared[j]);
    }
  }
  const first = new Int32Array(a.rows + b.rows);
  const second = new Int32Array(first.length);
  let start = first.length;
  for (let i = a.rows - 1, j = b.rows - 1; i >= 0;) {
    first[--start] = i;
    second[start] = j;
    const corner = i * width + j;
    const diagonal = costs[corner] <= Math.min(costs[corner + 1], costs[corner + width]);
    const above = costs[corner + 1] <= costs[corner + width];
    if (diagonal || above) i--;
    if (diagonal || !above) j--;
  }
  return { first: first.slice(start), second: second.slice(start), cost: costs[costs.length - 1] };
}

export function nearestFrames(queries: Matrix, candidates: Matrix, columns: ColumnRange = {}): NearestFrames {
  const measure = squaredDistances(queries, candidates, columns);
  const squared = new Float64Array(candidates.rows);
  const indices = new Int32Array(queries.rows);
  const distances = new Float32Array(queries.rows);
  for (let query = 0; query < queries.rows; query++) {
    measure(query, squared);
    let nearest = 0;
    for (let row = 1; row < squared.length; row++) if (squared[row] < squared[nearest]) nearest = row;
    indices[query] = nearest;
    distances[query] = Math.sqrt(squared[nearest]);
  }
  return { indices, distances };
}
