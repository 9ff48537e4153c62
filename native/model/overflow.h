#pragma once

#include "core/error.h"
#include "core/span.h"
#include "simd/finite.h"

namespace voxproof::model {

// Finite arguments can still be too large to square. No result leaves with the NaN or infinity that follows.
inline void ExpectNoOverflow(Span<const float> results) {
  if (!simd::AllFinite(results)) {
    throw NumericalFailure("The result is not finite: the frames or the model hold values too extreme for float32");
  }
}

inline void ExpectNoOverflow(double result) {
  const auto rounded = static_cast<float>(result);
  ExpectNoOverflow({&rounded, 1});
}

}  // namespace voxproof::model
