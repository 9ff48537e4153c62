#pragma once

#include <utility>

#include "core/span.h"
#include "simd/vector.h"

namespace voxproof::simd {
namespace detail {

template <typename Pattern, int... Lane>
VOXPROOF_INLINE Vec ShuffleLanes(Vec a, Vec b, std::integer_sequence<int, Lane...> /*lanes*/) {
#if defined(__clang__)
  return __builtin_shufflevector(a, b, Pattern::Source(Lane)...);
#else
  return __builtin_shuffle(a, b, IntVec{Pattern::Source(Lane)...});
#endif
}

}  // namespace detail

// Lane i of the result is lane Pattern::Source(i) of a followed by b.
template <typename Pattern>
VOXPROOF_INLINE Vec Shuffle(Vec a, Vec b) {
  return detail::ShuffleLanes<Pattern>(a, b, std::make_integer_sequence<int, kLanes>{});
}

namespace detail {

template <int Distance>
struct Partner {
  static constexpr int Source(int lane) { return lane ^ Distance; }
};

template <int Distance, typename Combine>
VOXPROOF_INLINE float Reduce(Vec value, Combine combine) {
  if constexpr (Distance == 0) {
    return value[0];
  } else {
    return Reduce<Distance / 2>(combine(value, Shuffle<Partner<Distance>>(value, value)), combine);
  }
}

// The lower or upper row of a pair after its off-diagonal blocks of `Block` lanes have changed places.
template <int Block, bool Upper>
struct SwappedBlocks {
  static constexpr int Source(int lane) {
    return ((lane & Block) ? kLanes + lane - Block : lane) + (Upper ? Block : 0);
  }
};

template <int Block>
VOXPROOF_INLINE void SwapBlocks(Vec* tile) {
#pragma GCC unroll 16
  for (int row = 0; row < kLanes; ++row) {
    if (row & Block) continue;
    const Vec lower = tile[row];
    const Vec upper = tile[row | Block];
    tile[row] = Shuffle<SwappedBlocks<Block, false>>(lower, upper);
    tile[row | Block] = Shuffle<SwappedBlocks<Block, true>>(lower, upper);
  }
  if constexpr (Block > 1) SwapBlocks<Block / 2>(tile);
}

}  // namespace detail

VOXPROOF_INLINE float SumOfLanes(Vec value) {
  return detail::Reduce<kLanes / 2>(value, [](Vec a, Vec b) { return a + b; });
}
VOXPROOF_INLINE float MaxOfLanes(Vec value) {
  return detail::Reduce<kLanes / 2>(value, [](Vec a, Vec b) { return Max(a, b); });
}

// Transposes kLanes vectors in place.
VOXPROOF_INLINE void Transpose(Vec* tile) { detail::SwapBlocks<kLanes / 2>(tile); }

// One frame a lane: columns[c][lane] = rows(first_row + lane, c). Lanes past the last row are zero.
void RowsToLanes(ConstMatrix rows, int first_row, Vec* columns);

// The inverse of RowsToLanes. Lanes past the last row are dropped.
void LanesToRows(const Vec* columns, MutableMatrix rows, int first_row);

// LanesToRows for columns that are scattered or computed: column_at(c) gives column c.
template <typename ColumnAt>
VOXPROOF_INLINE void ColumnsToRows(ColumnAt column_at, MutableMatrix rows, int first_row) {
  const int height = std::min(kLanes, rows.rows - first_row);
  const auto write_tile = [&](int col, int width) __attribute__((always_inline)) {
    Vec tile[kLanes];
#pragma GCC unroll 16
    for (int i = 0; i < kLanes; ++i) tile[i] = i < width ? column_at(col + i) : Vec{};
    Transpose(tile);
#pragma GCC unroll 16
    for (int i = 0; i < kLanes; ++i) {
      if (i < height) StoreFirst(tile[i], rows.row(first_row + i) + col, width);
    }
  };
  int col = 0;
  for (; col + kLanes <= rows.cols; col += kLanes) write_tile(col, kLanes);
  if (col < rows.cols) write_tile(col, rows.cols - col);
}

}  // namespace voxproof::simd
