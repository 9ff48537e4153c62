#pragma once

#include "simd/buffer.h"
#include "simd/vector.h"

namespace voxproof::vocoder {

// Solves one positive definite Toeplitz-plus-Hankel system a lane, by Cholesky factorisation:
// sum over j of (r[|i - j|] + r[i + j]) x[j] = b[i], for i and j below `size`.
class ToeplitzHankelSolver {
 public:
  explicit ToeplitzHankelSolver(int size) : size_(size), factor_(RowStart(size + 1)) {}

  // r[2 size - 1], b[size], x[size]
  void Solve(const simd::Vec* r, const simd::Vec* b, simd::Vec* x);

 private:
  static int RowStart(int row) { return row * (row + 1) / 2; }
  simd::Vec* Row(int row) { return factor_.data() + RowStart(row); }
  template <int Height>
  void EliminateRows(int row, int col);

  int size_;
  // The lower triangle by rows, with reciprocals on the diagonal. b is a last row, which substitutes it forward.
  simd::Buffer factor_;
};

}  // namespace voxproof::vocoder
