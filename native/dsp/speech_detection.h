#pragma once

#include <cstdint>
#include <vector>

#include "core/span.h"
#include "dsp/spectral_features.h"

namespace voxproof::dsp {

using FrameMask = std::vector<std::uint8_t>;

struct DetectionOptions {
  float range_db;       // Speech is within this of the loudest frame...
  float over_floor_db;  // ...and at least this far over the noise floor.
};

// The samples without a run of `min_run` or more equal values at either end.
Span<const float> TrimDigitalSilence(Span<const float> samples, int min_run);

// The frames that are not digital silence, nor what a codec or a filter has made of it.
FrameMask AudibleFrames(const FrameLevels& levels);

// The floor is the level that a tenth of the audible frames fall under.
FrameMask DetectSpeech(const FrameLevels& levels, const FrameMask& audible, const DetectionOptions& options);

}  // namespace voxproof::dsp
