#pragma once

#include <algorithm>
#include <memory>
#include <type_traits>

#include "core/span.h"
#include "simd/shuffle.h"
#include "simd/vector.h"

#define VOXPROOF_UNROLL _Pragma("GCC unroll 16")
#define VOXPROOF_INLINE_LAMBDA __attribute__((always_inline))

namespace voxproof::model {

using simd::IntVec;
using simd::kLanes;
using simd::Vec;

// Two vectors that act as one, so that each parameter that is loaded feeds two multiplications.
struct Block {
  Vec low;
  Vec high;
};

inline constexpr int kBlockSize = 2 * kLanes;

constexpr int BlocksFor(int count) { return (count + kBlockSize - 1) / kBlockSize; }

VOXPROOF_INLINE Block Fill(float value) { return {simd::Broadcast(value), simd::Broadcast(value)}; }
VOXPROOF_INLINE Block operator+(Block a, Block b) { return {a.low + b.low, a.high + b.high}; }
VOXPROOF_INLINE Block operator-(Block a, Block b) { return {a.low - b.low, a.high - b.high}; }
VOXPROOF_INLINE Block operator*(Block a, Block b) { return {a.low * b.low, a.high * b.high}; }
VOXPROOF_INLINE Block operator/(Block a, Block b) { return {a.low / b.low, a.high / b.high}; }
VOXPROOF_INLINE Block operator+(Block a, float b) { return {a.low + b, a.high + b}; }
VOXPROOF_INLINE Block operator-(Block a, float b) { return {a.low - b, a.high - b}; }
VOXPROOF_INLINE Block operator*(Block a, float b) { return {a.low * b, a.high * b}; }
VOXPROOF_INLINE Block Min(Block a, Block b) { return {simd::Min(a.low, b.low), simd::Min(a.high, b.high)}; }
VOXPROOF_INLINE Block Max(Block a, Block b) { return {simd::Max(a.low, b.low), simd::Max(a.high, b.high)}; }

// How many of a row's `size` values fall in its vector number `vector`.
constexpr int LanesUsed(int size, int vector) { return std::clamp(size - vector * kLanes, 0, kLanes); }

// Vector number `vector` of a row of `size` values, with zeros past the row's end.
VOXPROOF_INLINE Vec LoadVector(const float* row, int size, int vector) {
  return simd::LoadFirst(row + std::min(vector * kLanes, size), LanesUsed(size, vector));
}
VOXPROOF_INLINE void StoreVector(Vec value, float* row, int size, int vector) {
  simd::StoreFirst(value, row + std::min(vector * kLanes, size), LanesUsed(size, vector));
}
VOXPROOF_INLINE Block LoadBlock(const float* row, int size, int block) {
  return {LoadVector(row, size, 2 * block), LoadVector(row, size, 2 * block + 1)};
}
VOXPROOF_INLINE void StoreBlock(Block value, float* row, int size, int block) {
  StoreVector(value.low, row, size, 2 * block);
  StoreVector(value.high, row, size, 2 * block + 1);
}

// Working memory that is not cleared.
template <typename T>
class Scratch {
 public:
  explicit Scratch(std::size_t size) : values_(new T[size]) {}
  T* data() const { return values_.get(); }
  T& operator[](std::size_t index) const { return values_[index]; }

 private:
  std::unique_ptr<T[]> values_;
};

// kBlockSize frames, one a lane, indexed by column. Lanes past the last frame are zero.
class FrameBlock {
 public:
  explicit FrameBlock(int cols) : low_(cols), high_(cols) {}

  void Load(ConstMatrix frames, int block) {
    simd::RowsToLanes(frames, block * kBlockSize, low_.data());
    simd::RowsToLanes(frames, block * kBlockSize + kLanes, high_.data());
  }
  VOXPROOF_INLINE Block operator[](int col) const { return {low_[col], high_[col]}; }

 private:
  Scratch<Vec> low_;
  Scratch<Vec> high_;
};

// As many blocks of running sums as the registers hold beside the operands.
inline constexpr int kTileHeight = simd::kRegisters == 32 ? 8 : 6;

// Covers first..end with tiles of Height and one smaller tile. body(start, height) gets the height as a constant.
template <int Height, typename Body>
VOXPROOF_INLINE void ForEachTile(int first, int end, const Body& body) {
  for (; first + Height <= end; first += Height) body(first, std::integral_constant<int, Height>{});
  if constexpr (Height > 1) ForEachTile<Height - 1>(first, end, body);
}

// For each row in first..end: emit(row, the sum over step < depth of term(row, step)), a tile of rows at a time.
template <int Height = kTileHeight, typename Term, typename Emit>
VOXPROOF_INLINE void SumTerms(int first, int end, int depth, const Term& term, const Emit& emit) {
  ForEachTile<Height>(first, end, [&](int row, auto height) VOXPROOF_INLINE_LAMBDA {
    constexpr int kHeight = decltype(height)::value;
    Block sums[kHeight];
    VOXPROOF_UNROLL
    for (int i = 0; i < kHeight; ++i) sums[i] = Block{};
    for (int step = 0; step < depth; ++step) {
      VOXPROOF_UNROLL
      for (int i = 0; i < kHeight; ++i) sums[i] = sums[i] + term(row + i, step);
    }
    VOXPROOF_UNROLL
    for (int i = 0; i < kHeight; ++i) emit(row + i, sums[i]);
  });
}

}  // namespace voxproof::model
