#pragma once

#include "simd/vector.h"

namespace voxproof::vocoder {

// kLanes frames of a harmonic plus noise description. Frequencies are in turns a sample, so 0.5 is the highest.
struct HnmFrames {
  // The share of the power at a frequency that is harmonic: the two parts fade into each other round `max_voiced`.
  simd::Vec HarmonicShare(simd::Vec frequency) const {
    const simd::Vec share = simd::Clamp((max_voiced - frequency) * (1 / crossover) + 0.5F, 0, 1);
    return ((f0 > 0) & (frequency < 0.5F)) ? share : simd::Vec{};
  }

  simd::Vec f0{};  // 0 where unvoiced
  simd::Vec max_voiced{};
  simd::Vec phase{};  // of the fundamental at the frame's centre, in turns
  const simd::Vec* mel_cepstrum = nullptr;
  float crossover = 0;
};

}  // namespace voxproof::vocoder
