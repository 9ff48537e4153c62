#pragma once

#include <vector>

#include "dsp/lane_spectrum.h"
#include "dsp/spectral_options.h"

namespace voxproof::dsp {

// Triangles of height 1, evenly spaced on a frequency scale, each reaching to its neighbours' centres.
class Filterbank {
 public:
  Filterbank(int fft_size, int sample_rate, int filters, FrequencyScale scale, double low_hz, double high_hz);

  // log_energies[filters]
  void Apply(const LaneSpectrum& spectrum, simd::Vec* log_energies) const;

 private:
  // Between two centres, one triangle falls and the next rises.
  struct Weights {
    float falling;
    float rising;
  };

  std::vector<int> edges_;        // The first bin above each of the filters + 2 corners.
  std::vector<Weights> weights_;  // By bin.
};

}  // namespace voxproof::dsp
