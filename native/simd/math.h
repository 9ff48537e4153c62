#pragma once

#include "simd/vector.h"

namespace voxproof::simd {

inline constexpr double kPi = 3.14159265358979323846;

// e^x = 2^n e^r with |r| <= ln(2) / 2. The input is clamped to the normal range; relative error is under 4e-7.
VOXPROOF_INLINE Vec Exp(Vec x) {
  constexpr float kRounder = 12582912.0F;  // Adding 1.5 * 2^23 leaves the nearest integer in the low bits.
  x = Clamp(x, -87.0F, 88.0F);
  const Vec shifted = x * 1.44269504F + kRounder;
  const Vec n = shifted - kRounder;
  const Vec r = x - n * 0.693359375F + n * 2.12194440e-4F;
  Vec series = r * (1.0F / 720) + 1.0F / 120;
  series = series * r + 1.0F / 24;
  series = series * r + 1.0F / 6;
  series = series * r + 0.5F;
  series = series * r + 1.0F;
  series = series * r + 1.0F;
  return BitCast<Vec>(BitCast<UintVec>(series) + (BitCast<UintVec>(shifted) << 23));
}

// ln x = n ln 2 + 2 atanh((m - 1) / (m + 1)) with m in [sqrt(1/2), sqrt(2)). The input is clamped to the normal range.
VOXPROOF_INLINE Vec Log(Vec x) {
  constexpr std::int32_t kSqrtHalfBits = 0x3F3504F3;
  const IntVec bits = BitCast<IntVec>(Clamp(x, 1.17549435e-38F, 3.40282347e38F)) - kSqrtHalfBits;
  const Vec m = BitCast<Vec>((bits & 0x7FFFFF) + kSqrtHalfBits);
  const Vec s = (m - 1.0F) / (m + 1.0F);
  const Vec s2 = s * s;
  const Vec series = ((s2 * (2.0F / 7) + 2.0F / 5) * s2 + 2.0F / 3) * s2 + 2.0F;
  return ToFloat(bits >> 23) * 0.693147181F + series * s;
}

}  // namespace voxproof::simd
