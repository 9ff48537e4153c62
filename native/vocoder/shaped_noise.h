#pragma once

#include <cstdint>
#include <memory>

#include "simd/buffer.h"
#include "vocoder/hnm_frames.h"

namespace voxproof::vocoder {

// The noise part: for each frame, the envelope with random phases, above the maximum voiced frequency.
class ShapedNoise {
 public:
  // `size` is the order plus one.
  ShapedNoise(int size, int shift, float alpha);

  // Writes grains[2 shift], whose centre is at `shift`. The squares of neighbours' windows sum to 1.
  void Write(const HnmFrames& frames, std::uint32_t seed, int first_frame, simd::Vec* grains);

 private:
  struct Plan;

  std::shared_ptr<const Plan> plan_;
  simd::Buffer log_amplitude_;
  simd::Buffer spectrum_;
};

}  // namespace voxproof::vocoder
