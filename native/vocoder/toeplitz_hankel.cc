#include "vocoder/toeplitz_hankel.h"

namespace voxproof::vocoder {

using simd::Vec;

// Subtracts the finished columns' share from column `col`, Height rows at a time from `row` down.
template <int Height>
VOXPROOF_INLINE void ToeplitzHankelSolver::EliminateRows(int row, int col) {
  const Vec* pivot_row = Row(col);
  for (; row + Height <= size_ + 1; row += Height) {
    Vec* rows[Height];
    Vec sums[Height];
#pragma GCC unroll 8
    for (int i = 0; i < Height; ++i) {
      rows[i] = Row(row + i);
      sums[i] = rows[i][col];
    }
    for (int k = 0; k < col; ++k) {
#pragma GCC unroll 8
      for (int i = 0; i < Height; ++i) sums[i] -= rows[i][k] * pivot_row[k];
    }
#pragma GCC unroll 8
    for (int i = 0; i < Height; ++i) rows[i][col] = sums[i];
  }
  if constexpr (Height > 1) EliminateRows<Height / 2>(row, col);
}

void ToeplitzHankelSolver::Solve(const Vec* r, const Vec* b, Vec* x) {
  // A pivot below this share of the diagonal is rounding error.
  const Vec least_pivot = r[0] * 1e-5F;
  for (int row = 0; row < size_; ++row) {
    for (int col = 0; col <= row; ++col) Row(row)[col] = r[row - col] + r[row + col];
    Row(size_)[row] = b[row];
  }

  for (int col = 0; col < size_; ++col) {
    EliminateRows<8>(col, col);
    const Vec reciprocal = 1.0F / simd::Sqrt(simd::Max(Row(col)[col], least_pivot));
    Row(col)[col] = reciprocal;
    for (int row = col + 1; row <= size_; ++row) Row(row)[col] *= reciprocal;
  }

  std::copy_n(Row(size_), size_, x);
  for (int row = size_ - 1; row >= 0; --row) {
    const Vec solved = x[row] *= Row(row)[row];
    for (int col = 0; col < row; ++col) x[col] -= Row(row)[col] * solved;
  }
}

}  // namespace voxproof::vocoder
