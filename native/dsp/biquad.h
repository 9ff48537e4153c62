#pragma once

#include <cmath>

#include "core/span.h"

namespace voxproof::dsp {

// H(z) = (b0 + b1 / z + b2 / z^2) / (1 + a1 / z + a2 / z^2)
struct Biquad {
  double b0, b1, b2, a1, a2;

  bool IsStable() const { return a2 < 1 && std::abs(a1) < 1 + a2; }
};

// Filters in place, starting from rest.
void FilterBiquad(const Biquad& biquad, Span<float> samples);

}  // namespace voxproof::dsp
