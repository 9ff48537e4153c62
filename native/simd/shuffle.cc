#include "simd/shuffle.h"

namespace voxproof::simd {

void RowsToLanes(ConstMatrix rows, int first_row, Vec* columns) {
  const int height = std::min(kLanes, rows.rows - first_row);
  for (int col = 0; col < rows.cols; col += kLanes) {
    const int width = std::min(kLanes, rows.cols - col);
    Vec tile[kLanes];
#pragma GCC unroll 16
    for (int i = 0; i < kLanes; ++i) tile[i] = i < height ? LoadFirst(rows.row(first_row + i) + col, width) : Vec{};
    Transpose(tile);
#pragma GCC unroll 16
    for (int i = 0; i < kLanes; ++i) {
      if (i < width) columns[col + i] = tile[i];
    }
  }
}

void LanesToRows(const Vec* columns, MutableMatrix rows, int first_row) {
  ColumnsToRows([columns](int col) { return columns[col]; }, rows, first_row);
}

}  // namespace voxproof::simd
