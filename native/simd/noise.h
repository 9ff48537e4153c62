#pragma once

#include <cstdint>

#include "simd/math.h"
#include "simd/vector.h"

namespace voxproof::simd {
namespace detail {

// MurmurHash3's finaliser.
VOXPROOF_INLINE UintVec Scramble(UintVec value) {
  value = (value ^ (value >> 16)) * 0x85EBCA6BU;
  value = (value ^ (value >> 13)) * 0xC2B2AE35U;
  return value ^ (value >> 16);
}

// sin(x) for |x| <= pi / 2.
VOXPROOF_INLINE Vec QuarterSine(Vec x) {
  const Vec x2 = x * x;
  Vec series = x2 * (-1.0F / 39916800) + 1.0F / 362880;
  series = series * x2 - 1.0F / 5040;
  series = series * x2 + 1.0F / 120;
  series = series * x2 - 1.0F / 6;
  return (series * x2 + 1.0F) * x;
}

}  // namespace detail

// Each lane's standard normal value number `index` of the sequence `seed`, by the Box-Muller transform of a hash.
// With no state, the sequence is the same (to rounding) at any vector width and in any order of use.
VOXPROOF_INLINE Vec GaussianNoise(UintVec seed, UintVec index) {
  constexpr std::uint32_t kGoldenGamma = 0x9E3779B9U;
  constexpr float kUnit = 0x1p-31F;
  const UintVec first = detail::Scramble(detail::Scramble(index) ^ detail::Scramble(seed + kGoldenGamma));
  const UintVec second = detail::Scramble(first + kGoldenGamma);
  const Vec uniform = (ToFloat(BitCast<IntVec>(first >> 1)) + 0.5F) * kUnit;
  const Vec angle = ToFloat(BitCast<IntVec>(second)) * static_cast<float>(kUnit * kPi / 2);
  return Sqrt(Log(uniform) * -2.0F) * detail::QuarterSine(angle);
}

// Values `index` to `index + kLanes - 1` of one sequence.
VOXPROOF_INLINE Vec GaussianNoise(std::uint32_t seed, std::uint32_t index) {
  return GaussianNoise(UintVec{} + seed, BitCast<UintVec>(LaneIndices()) + index);
}

}  // namespace voxproof::simd
