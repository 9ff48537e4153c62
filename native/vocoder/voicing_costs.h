#pragma once

#include <vector>

#include "vocoder/frames.h"

namespace voxproof::vocoder {

// For each frame, RAPT's cost of starting or ending voicing there. Either is cheap where the spectrum changes; an
// onset is cheap where the level rises, and an offset where it falls.
struct VoicingCosts {
  std::vector<float> onset;
  std::vector<float> offset;
};

// Compares 30 ms windows 10 ms before and after each frame, as if white noise of `noise_power` were added.
VoicingCosts MeasureVoicingCosts(Audio audio, float noise_power);

}  // namespace voxproof::vocoder
