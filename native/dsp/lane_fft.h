#pragma once

#include <vector>

#include "dsp/butterfly.h"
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
  // The inverse of Forward, scaled by 1 / size.
  void Inverse(const simd::Vec* real, const simd::Vec* imag, simd::Vec* signal) const;

  // The same in half the cache: data[size + 2] holds the signal, or each bin's real and imaginary parts at slot(bin).
  void ForwardInPlace(simd::Vec* data) const;
  void InverseInPlace(simd::Vec* data) const;
  int slot(int bin) const { return slots_[bin]; }

 private:
  // Splits each run of `length` complex values into `radix` shorter transforms.
  struct Pass {
    int radix;
    int length;
    std::vector<Twiddle> twiddles;
  };

  template <bool IsInverse>
  static void Run(const Pass& pass, simd::Vec* begin, simd::Vec* end);
  template <typename Sink>
  void Analyse(simd::Vec* signal, Sink sink) const;
  template <typename Source>
  void Synthesise(Source source, simd::Vec* signal) const;

  int size_;
  std::vector<Pass> passes_;
  std::vector<int> slots_;
  std::vector<Twiddle> untangling_;
};

}  // namespace voxproof::dsp
