#include "simd/finite.h"

#include "simd/vector.h"

namespace voxproof::simd {

bool AllFinite(Span<const float> values) {
  // x - x is +0 for a finite x and NaN otherwise, so any set bit gives it away.
  const auto residue = [](Vec x) { return BitCast<IntVec>(x - x); };
  IntVec seen{};
  std::size_t index = 0;
#pragma GCC unroll 4
  for (; index + kLanes <= values.size(); index += kLanes) seen |= residue(Load(values.data() + index));
  seen |= residue(LoadFirst(values.data() + index, static_cast<int>(values.size() - index)));
  return LaneBits(seen != 0) == 0;
}

}  // namespace voxproof::simd
