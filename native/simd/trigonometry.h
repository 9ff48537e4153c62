#pragma once

#include "simd/math.h"
#include "simd/noise.h"
#include "simd/vector.h"

namespace voxproof::simd {

struct CosineAndSine {
  Vec cosine;
  Vec sine;
};

// Of an angle in whole turns, below 2^22 of them. Absolute error is under 3e-7.
VOXPROOF_INLINE CosineAndSine OfTurns(Vec turns) {
  constexpr float kRounder = 12582912.0F;
  constexpr auto kTurn = static_cast<float>(2 * kPi);
  const Vec fraction = turns - ((turns + kRounder) - kRounder);
  const Vec size = Abs(fraction);
  const Vec sine = detail::QuarterSine(kTurn * Min(size, 0.5F - size));
  return {detail::QuarterSine(kTurn * (0.25F - size)), fraction < 0 ? -sine : sine};
}

}  // namespace voxproof::simd
