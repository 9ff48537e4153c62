#pragma once

#include "simd/vector.h"

namespace voxproof::dsp {

// Real FFTs of kLanes signals at once, one a lane: X[k] = sum over n of x[n] exp(-2 pi i k n / size).
// Get one from CachedPlan<LaneFft>(size).
class LaneFft {
 public:
  // `size` is a power of two, 16 or more.
  explicit LaneFft(int size);

  int size() const { return size_; }
  int bins() const { return size_ / 2 + 1; }

  // signal[size] to real[bins] and imag[bins]. Overwrites `signal`.
  void Forward(simd::Vec* signal, simd::Vec* real, simd::Vec* imag) const;
  // signal[size] to power[bins] = |X|^2. Overwrites `signal`.
  void Power(simd::Vec* signal, simd::Vec* power) const;
  // The inverse of Forward, scaled by 1 / size. Overwrites `real` and `imag`.
  void Inverse(simd::Vec* real, simd::Vec* imag, simd::Vec* signal) const;

 private:
  int size_;
};

}  // namespace voxproof::dsp
