#pragma once

#include "core/span.h"
#include "vocoder/frames.h"

namespace voxproof::vocoder {

// In Hz. min_f0 is below max_f0, which is at most a quarter of the sample rate.
struct PitchRange {
  float min_f0;
  float max_f0;
};

// RAPT (Talkin, 1995): dynamic programming picks each frame's period among the peaks of its normalised
// cross-correlation, or calls the frame unvoiced. f0[frames] is in Hz, and 0 where unvoiced.
void TrackPitch(Audio audio, PitchRange range, Span<float> f0);

}  // namespace voxproof::vocoder
