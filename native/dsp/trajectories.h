#pragma once

#include <cstdint>

#include "core/span.h"

// Operations along time on features[frames][cols], each column by itself.
namespace voxproof::dsp {

enum class Normalisation : std::uint8_t { kNone, kMean, kMeanAndVariance };

// Each row of `output` is a frame, then as many orders of deltas as fit. The first and last frames repeat outwards.
// d[t] = 0.1 (x[t + 1] - x[t - 1]) + 0.2 (x[t + 2] - x[t - 2])
void AppendDeltas(ConstMatrix features, MutableMatrix output);

// y[t] = 0.98 y[t - 1] + d[t]: RASTA without its two frames of delay. It starts as if each column had long rested at
// its mean, as a start from zero would take most of a short recording to die away.
void Rasta(ConstMatrix features, MutableMatrix output);

// A constant column becomes zero. `output` may be `features`.
void Normalise(ConstMatrix features, Normalisation normalisation, MutableMatrix output);

int CountSelected(Span<const std::uint8_t> mask);

// Copies the rows whose mask is not zero until `output` is full. `output` may start where `features` does.
void SelectFrames(ConstMatrix features, Span<const std::uint8_t> mask, MutableMatrix output);

}  // namespace voxproof::dsp
