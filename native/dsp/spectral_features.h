#pragma once

#include <vector>

#include "core/span.h"
#include "dsp/spectral_options.h"

namespace voxproof::dsp {

// Two measures of each frame, in dB.
struct FrameLevels {
  std::vector<float> energy;     // Its variance.
  std::vector<float> mean_band;  // The mean of its filters' log energies.
};

// Each output has a row for each of framing.Count(samples.size()) frames.
void FrameEnergy(Span<const float> samples, Framing framing, Span<float> decibels);
void PowerSpectrogram(Span<const float> samples, const SpectrumOptions& options, MutableMatrix power);
void LogFilterbank(Span<const float> samples, const FilterbankOptions& options, MutableMatrix log_energies);
// The orthonormal DCT-II of the log filterbank. The levels come at no extra cost.
FrameLevels Cepstra(Span<const float> samples, const CepstrumOptions& options, MutableMatrix cepstra);

}  // namespace voxproof::dsp
