#pragma once

#include "core/span.h"

namespace voxproof::dsp {

inline constexpr int kMinFftSize = 16;

// The smallest size that the FFT takes and that holds `length` samples.
constexpr int FftSizeFor(int length) {
  int size = kMinFftSize;
  while (size < length) size *= 2;
  return size;
}

// signals[rows][size] to spectra[rows][size + 2]: the real and imaginary parts of bins 0 to size / 2, in turn.
void RealFft(ConstMatrix signals, MutableMatrix spectra);

// The inverse of RealFft, scaled by 1 / size.
void InverseRealFft(ConstMatrix spectra, MutableMatrix signals);

}  // namespace voxproof::dsp
