#pragma once

#include "core/span.h"
#include "vocoder/frames.h"

namespace voxproof::vocoder {

// For each voiced frame, the frequency in Hz up to which the signal repeats from one period to the next; otherwise 0.
// f0[frames], frequencies[frames]
void FindMaxVoicedFrequency(Audio audio, Span<const float> f0, Span<float> frequencies);

}  // namespace voxproof::vocoder
