#pragma once

#include <vector>

#include "simd/vector.h"
#include "vocoder/hnm_frames.h"

namespace voxproof::vocoder {

// The harmonic part: each harmonic has the envelope's power in the band round it, the envelope's minimum phase, and
// its multiple of the fundamental's phase.
class Harmonics {
 public:
  // `size` is the order plus one.
  Harmonics(int size, int shift, float alpha);

  // Adds the frames' harmonics, under a Hann window, to grains[2 shift], whose centre is at `shift`.
  void Add(const HnmFrames& frames, simd::Vec* grains);

 private:
  void SampleEnvelope(const HnmFrames& frames, int count);

  int size_;
  int shift_;
  float alpha_;
  std::vector<float> fade_;  // the window, from its centre outward
  // The weights of cos(k w n) and sin(k w n), where k is the harmonic's number and n counts from the centre.
  std::vector<simd::Vec> cosine_weights_;
  std::vector<simd::Vec> sine_weights_;
};

}  // namespace voxproof::vocoder
