#pragma once

#include "simd/vector.h"

namespace voxproof::simd {

// Less the nearest whole number: an angle in turns, brought within half a turn of zero. For under 2^22 turns.
VOXPROOF_INLINE Vec Wrap(Vec turns) {
  constexpr float kRounder = 12582912.0F;
  return turns - ((turns + kRounder) - kRounder);
}

// atan2(y, x) in turns, within 3e-6 of one. The origin has the angle 0.
VOXPROOF_INLINE Vec AngleOf(Vec x, Vec y) {
  const Vec ratio = Min(Abs(x), Abs(y)) / Max(Max(Abs(x), Abs(y)), Broadcast(1e-30F));
  const Vec square = ratio * ratio;
  // Abramowitz and Stegun 4.4.47, over 2 pi.
  Vec angle = (((square * 0.00331601F - 0.01354934F) * square + 0.02867033F) * square - 0.05256880F) * square;
  angle = (angle + 0.15913362F) * ratio;
  angle = Abs(y) > Abs(x) ? 0.25F - angle : angle;
  angle = x < 0 ? 0.5F - angle : angle;
  return y < 0 ? -angle : angle;
}

}  // namespace voxproof::simd
