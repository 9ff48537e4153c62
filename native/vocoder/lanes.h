#pragma once

#include <array>
#include <cstddef>

#include "core/span.h"
#include "simd/vector.h"

namespace voxproof::vocoder {

// A signal as read from `start` on, with zeros before and after it.
struct Excerpt {
  Span<const float> signal;
  std::ptrdiff_t start = 0;

  VOXPROOF_INLINE simd::Vec Load(int offset) const {
    const std::ptrdiff_t first = start + offset;
    const auto size = static_cast<std::ptrdiff_t>(signal.size());
    if (first >= 0 && first + simd::kLanes <= size) return simd::Load(signal.data() + first);
    if (first >= size || first + simd::kLanes <= 0) return simd::Vec{};
    return first >= 0 ? simd::LoadFirst(signal.data() + first, size - first) : LoadAcrossStart(first);
  }

 private:
  simd::Vec LoadAcrossStart(std::ptrdiff_t first) const;
};

template <typename T>
using PerLane = std::array<T, simd::kLanes>;

constexpr int RoundUp(int count, int multiple) { return (count + multiple - 1) / multiple * multiple; }

// lanes[n][lane] = value n of sources[lane], for n below `length`.
void Interleave(const PerLane<Excerpt>& sources, int length, simd::Vec* lanes);

// targets[lane][n] = lanes[n][lane], for n below both `length` and the target's size.
void Deinterleave(const simd::Vec* lanes, int length, const PerLane<Span<float>>& targets);

// Holds mel_cepstra[size] within kMaxCoefficient.
void LimitCoefficients(simd::Vec* mel_cepstra, int size);

// As many of the `count` values from `start` on as there are.
template <typename T>
Span<T> Piece(Span<T> values, std::size_t start, std::size_t count) {
  return start < values.size() ? values.subspan(start, std::min(count, values.size() - start)) : Span<T>();
}

// One frame's value a lane, from `first_frame` on. Lanes past the last frame are dropped.
VOXPROOF_INLINE void StoreFrames(simd::Vec values, Span<float> stream, int first_frame) {
  simd::StoreFirst(values, &stream[first_frame], std::min<std::size_t>(simd::kLanes, stream.size() - first_frame));
}

}  // namespace voxproof::vocoder
