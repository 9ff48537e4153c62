#pragma once

#include <array>
#include <optional>
#include <vector>

#include "dsp/fingerprint.h"
#include "simd/vector.h"

namespace voxproof::dsp {

// Guesses how much faster an attempt is played than a recording that it may be a copy of. It tries every speed at
// every lag, which is affordable on an excerpt: the lowest bins of the attempt's clearest stretch.
class SpeedSearch {
 public:
  // The logarithms of the speeds are this far apart, and centred on 0. They cover 0.87 to 1.15.
  static constexpr double kStep = 0.006;
  static constexpr int kSpeeds = 48;

  explicit SpeedSearch(const Fingerprint& attempt);

  // Nothing if the excerpt agrees with `heard` at no speed much better than chance would have it.
  std::optional<double> Find(const Fingerprint& heard) const;

 private:
  // Short enough that no speed moves a frame by much more than one place from the middle.
  static constexpr int kFrames = 16;

  // One speed a lane. The words are bins 0 to 31 and 32 to 63: of the signs, the real parts and then the imaginary.
  struct Frame {
    simd::UintVec signs[4];
    simd::UintVec clear[2];
    simd::IntVec compared;
  };
  // Consecutive frames. One that the attempt lacks has no clear bins.
  using Excerpt = std::array<Frame, kFrames>;

  static simd::Vec BestAgreement(const Excerpt& excerpt, const Fingerprint& heard);

  std::vector<Excerpt> excerpts_;
};

}  // namespace voxproof::dsp
