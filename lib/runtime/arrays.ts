/** Row-major, a frame a row: the value at (r, c) is `data[r * cols + c]`. */
export interface Matrix {
  data: Float32Array;
  rows: number;
  cols: number;
}

/** Mono, with full scale at ±1. */
export interface Waveform {
  samples: Float32Array;
  sampleRate: number;
}

/** Verifiers and attacks work at this rate; other audio is resampled to it. */
export const SPEECH_RATE = 16000;
/** Where only the telephone band is examined. */
export const TELEPHONE_RATE = 8000;

export function zeroMatrix(rows: number, cols: number): Matrix {
  return { data: new Float32Array(rows * cols), rows, cols };
}

/** A view of rows `start` up to `end`, sharing the matrix's memory. */
export function rowRange({ data, cols }: Matrix, start: number, end: number): Matrix {
  return { data: data.subarray(start * cols, end * cols), rows: end - start, cols };
}

/** The rows of one or more matrices of equal width, in order. */
export function stackRows(parts: readonly Matrix[]): Matrix {
  const stacked = zeroMatrix(
    parts.reduce((rows, part) => rows + part.rows, 0),
    parts[0].cols,
  );
  let offset = 0;
  for (const { data } of parts) {
    stacked.data.set(data, offset);
    offset += data.length;
  }
  return stacked;
}
