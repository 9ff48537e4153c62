#pragma once

#include <cstddef>
#include <cstdint>

#include "dsp/real_fft.h"

namespace voxproof::dsp {

enum class Window : std::uint8_t { kHamming, kHann, kBlackman, kRectangular };
enum class FrequencyScale : std::uint8_t { kMel, kLinear };

// Frame t starts at sample t * shift, and only whole frames count.
struct Framing {
  int length;
  int shift;

  int Count(std::size_t samples) const {
    return static_cast<int>(samples) < length ? 0 : (static_cast<int>(samples) - length) / shift + 1;
  }
};

struct SpectrumOptions {
  Framing framing;
  float pre_emphasis;
  Window window;

  int fft_size() const { return FftSizeFor(framing.length); }
  int bins() const { return fft_size() / 2 + 1; }
};

struct FilterbankOptions {
  SpectrumOptions spectrum;
  int sample_rate;
  int filters;
  FrequencyScale scale;
  double low_hz;
  double high_hz;
};

// Coefficients `first` to `first + count - 1`.
struct CepstrumOptions {
  FilterbankOptions filterbank;
  int first;
  int count;
};

}  // namespace voxproof::dsp
