#include "dsp/filterbank.h"

#include <cmath>
#include <string>

#include "core/error.h"

namespace voxproof::dsp {

using simd::Vec;

Filterbank::Filterbank(int fft_size, int sample_rate, int filters, FrequencyScale scale, double low_hz, double high_hz)
    : weights_(fft_size / 2 + 1) {
  const auto warp = [scale](double hz) { return scale == FrequencyScale::kMel ? std::log1p(hz / 700) : hz; };
  // Corner c lies at position c.
  const auto position = [&](int bin) {
    const double hz = static_cast<double>(bin) * sample_rate / fft_size;
    return (warp(hz) - warp(low_hz)) / (warp(high_hz) - warp(low_hz)) * (filters + 1);
  };
  int bin = 0;
  for (int corner = 0; corner <= filters + 1; ++corner) {
    for (; bin <= fft_size / 2 && position(bin) <= corner; ++bin) {
      const double falling = corner - position(bin);
      weights_[bin] = {static_cast<float>(falling), static_cast<float>(1 - falling)};
    }
    edges_.push_back(bin);
    if (corner >= 2 && edges_[corner - 2] == bin) {
      throw InvalidArgument("few enough filters that each covers an FFT bin", "options.filters",
                            std::to_string(filters));
    }
  }
}

void Filterbank::Apply(const LaneSpectrum& spectrum, Vec* log_energies) const {
  const int filters = static_cast<int>(edges_.size()) - 2;
  Vec rising{};
  for (int gap = 0; gap <= filters; ++gap) {
    Vec falling{};
    const Vec risen = rising;
    rising = Vec{};
    for (int bin = edges_[gap]; bin < edges_[gap + 1]; ++bin) {
      const Vec power = spectrum.Power(bin);
      falling += power * weights_[bin].falling;
      rising += power * weights_[bin].rising;
    }
    if (gap > 0) log_energies[gap - 1] = risen + falling;
  }
  for (int filter = 0; filter < filters; ++filter) log_energies[filter] = LogPower(log_energies[filter]);
}

}  // namespace voxproof::dsp
