#pragma once

#include <cstdint>

#include "core/span.h"

namespace voxproof::dsp {

struct SignalLevel {
  double mean;
  double rms;
  double peak;
};

// All zero for no samples.
SignalLevel MeasureLevel(Span<const float> samples);

// Each output is as long as its input, and may be the input.
void Amplify(Span<const float> samples, float gain, Span<float> output);
void AddNoise(Span<const float> samples, std::uint32_t seed, float deviation, Span<float> output);
// tanh(drive * x) / drive
void SoftClip(Span<const float> samples, float drive, Span<float> output);

}  // namespace voxproof::dsp
