#pragma once

#include <memory>
#include <vector>

#include "core/span.h"
#include "dsp/lane_fft.h"
#include "dsp/spectral_options.h"
#include "simd/buffer.h"
#include "simd/math.h"

namespace voxproof::dsp {

// Powers are raised to this before their logarithm is taken: -200 dB.
inline constexpr float kPowerFloor = 1e-20F;
inline constexpr float kDecibelsPerLog = 4.34294482F;

VOXPROOF_INLINE simd::Vec LogPower(simd::Vec power) {
  return simd::Log(simd::Max(power, simd::Broadcast(kPowerFloor)));
}

// The spectra of kLanes consecutive frames at a time. Each frame loses its mean, and is pre-emphasised and windowed.
class LaneSpectrum {
 public:
  explicit LaneSpectrum(const SpectrumOptions& options);

  // Takes the frames from `first_frame` on, and returns their variances in dB.
  simd::Vec Load(Span<const float> samples, int first_frame);
  void Transform();
  simd::Vec Power(int bin) const { return Norm(LoadComplex(&data_[fft_->slot(bin)])); }

 private:
  struct Taper {
    Taper(Window window, int length);
    std::vector<float> weights;
  };

  SpectrumOptions options_;
  std::shared_ptr<const LaneFft> fft_;
  std::shared_ptr<const Taper> taper_;
  simd::Buffer data_;
  simd::Vec offset_{};  // What is left of each frame's mean in data_.
};

}  // namespace voxproof::dsp
