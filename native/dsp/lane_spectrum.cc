#include "dsp/lane_spectrum.h"

#include <cmath>
#include <utility>

#include "core/plan_cache.h"
#include "dsp/lane_frames.h"

namespace voxproof::dsp {

using simd::Vec;

LaneSpectrum::Taper::Taper(Window window, int length) {
  constexpr double kCosineTerms[][3] = {{0.54, 0.46, 0}, {0.5, 0.5, 0}, {0.42, 0.5, 0.08}, {1, 0, 0}};
  const double* terms = kCosineTerms[static_cast<int>(window)];
  for (int n = 0; n < length; ++n) {
    const double angle = 2 * simd::kPi * n / (length - 1);
    weights.push_back(terms[0] - terms[1] * std::cos(angle) + terms[2] * std::cos(2 * angle));
  }
}

LaneSpectrum::LaneSpectrum(const SpectrumOptions& options)
    : options_(options),
      fft_(CachedPlan<LaneFft>(options.fft_size())),
      taper_(CachedPlan<Taper>(options.window, options.framing.length)),
      data_(2 * options.bins()) {}

Vec LaneSpectrum::Load(Span<const float> samples, int first_frame) {
  const auto [length, shift] = options_.framing;
  const float pre_emphasis = options_.pre_emphasis;
  const LaneFrames frames{samples, first_frame * shift, shift, length};
  // Measuring from each frame's first sample keeps a large offset out of the sums, and makes a constant exactly zero.
  Vec origin{};
  LaneFrames{samples, frames.start, shift, 1}.CopyTo(&origin);

  Vec* data = data_.data();
  Vec previous{};
  Vec sum{};
  Vec squares{};
  Vec other_squares{};  // Two sums take turns, which halves the chain of dependent operations.
  frames.ForEachColumn([&, origin = origin](int n, Vec column) {
    const Vec value = column - origin;
    data[n] = value - previous * pre_emphasis;
    previous = value;
    sum += value;
    squares = std::exchange(other_squares, squares + value * value);
  });
  const Vec mean = sum / static_cast<float>(length);
  offset_ = mean * (1 - pre_emphasis);
  return LogPower((squares + other_squares) / static_cast<float>(length) - mean * mean) * kDecibelsPerLog;
}

void LaneSpectrum::Transform() {
  const int length = options_.framing.length;
  const float* weights = taper_->weights.data();
  const Vec offset = offset_;
  Vec* data = data_.data();
#pragma GCC unroll 4
  for (int n = 0; n < length; ++n) data[n] = (data[n] - offset) * weights[n];
  std::fill(data + length, data + fft_->size(), Vec{});
  fft_->ForwardInPlace(data);
}

}  // namespace voxproof::dsp
