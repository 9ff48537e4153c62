#pragma once

#include "core/span.h"

namespace voxproof::dsp {

// output[n] = sum over k of response[k] * samples[n + skip - k]. Output past the convolution's end is left as it is.
void Convolve(Span<const float> samples, Span<const float> response, int skip, Span<float> output);

}  // namespace voxproof::dsp
