#include "simd/product.h"

namespace voxproof::simd {
namespace {

// Does the rows from `row` in blocks of Height, then what is left in smaller ones.
template <int Height>
void MultiplyRows(ConstMatrix matrix, int row, const Vec* input, Vec* output) {
  for (; row + Height <= matrix.rows; row += Height) {
    Vec sums[Height] = {};
    for (int col = 0; col < matrix.cols; ++col) {
#pragma GCC unroll 16
      for (int i = 0; i < Height; ++i) sums[i] += matrix.row(row + i)[col] * input[col];
    }
#pragma GCC unroll 16
    for (int i = 0; i < Height; ++i) output[row + i] = sums[i];
  }
  if constexpr (Height > 1) MultiplyRows<Height / 2>(matrix, row, input, output);
}

}  // namespace

void MultiplyLanes(ConstMatrix matrix, const Vec* input, Vec* output) { MultiplyRows<8>(matrix, 0, input, output); }

}  // namespace voxproof::simd
