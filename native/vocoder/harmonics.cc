#include "vocoder/harmonics.h"

#include <cmath>

#include "simd/math.h"
#include "simd/shuffle.h"
#include "simd/trigonometry.h"
#include "vocoder/frames.h"
#include "vocoder/lanes.h"

namespace voxproof::vocoder {
namespace {

using simd::CosineAndSine;
using simd::Vec;

constexpr int kInterleave = 4;
using Angles = std::array<CosineAndSine, kInterleave>;

// The sums over k below `count` of weights[k] cos(k angle) and weights[k] sin(k angle), by Clenshaw's recurrence.
VOXPROOF_INLINE Angles SumSeries(const Vec* weights, int count, const Angles& angles) {
  Vec next[kInterleave] = {};
  Vec after_next[kInterleave] = {};
#pragma GCC unroll 2
  for (int k = count - 1; k > 0; --k) {
#pragma GCC unroll 4
    for (int i = 0; i < kInterleave; ++i) {
      const Vec term = (weights[k] - after_next[i]) + 2.0F * angles[i].cosine * next[i];
      after_next[i] = next[i];
      next[i] = term;
    }
  }
  Angles sums;
#pragma GCC unroll 4
  for (int i = 0; i < kInterleave; ++i) {
    sums[i] = {weights[0] - after_next[i] + angles[i].cosine * next[i], angles[i].sine * next[i]};
  }
  return sums;
}

// The all-pass delay's phase lag at a frequency.
VOXPROOF_INLINE CosineAndSine Warp(CosineAndSine angle, float alpha) {
  const Vec scale = 1.0F / (1 + alpha * alpha - 2 * alpha * angle.cosine);
  return {((1 + alpha * alpha) * angle.cosine - 2 * alpha) * scale, (1 - alpha * alpha) * angle.sine * scale};
}

// At full scale 1, from the logarithm of a frequency response.
VOXPROOF_INLINE Vec Power(CosineAndSine log_response) {
  return simd::Exp(2.0F * log_response.cosine) * (1 / (kPcmScale * kPcmScale));
}

}  // namespace

Harmonics::Harmonics(int size, int shift, float alpha) : size_(size), shift_(shift), alpha_(alpha), fade_(shift) {
  for (int n = 0; n < shift; ++n) fade_[n] = 0.5 + 0.5 * std::cos(simd::kPi * n / shift);
}

void Harmonics::SampleEnvelope(const HnmFrames& frames, int count) {
  cosine_weights_.resize(1 + RoundUp(count, kInterleave));
  sine_weights_.resize(cosine_weights_.size());
  for (int first = 1; first <= count; first += kInterleave) {
    const auto log_response = [&](float offset) {
      Angles warped;
      for (int i = 0; i < kInterleave; ++i) warped[i] = Warp(simd::OfTurns(frames.f0 * (first + i + offset)), alpha_);
      return SumSeries(frames.mel_cepstrum, size_, warped);
    };
    const Angles below = log_response(-1.0F / 3);
    const Angles centre = log_response(0);
    const Angles above = log_response(1.0F / 3);
    for (int i = 0; i < kInterleave; ++i) {
      const float number = first + i;
      // A high voice's envelope has peaks at the first harmonics, whose tops alone would make it up to 6 dB too loud.
      const Vec mean_power = (Power(below[i]) + Power(centre[i]) + Power(above[i])) * (1.0F / 3);
      // A pulse train of unit power has harmonics of amplitude 2 sqrt(f0).
      const Vec amplitude = 2.0F * simd::Sqrt(mean_power * frames.f0 * frames.HarmonicShare(frames.f0 * number));
      const CosineAndSine phase =
          simd::OfTurns(frames.phase * number - centre[i].sine * static_cast<float>(0.5 / simd::kPi));
      cosine_weights_[first + i] = amplitude * phase.cosine;
      sine_weights_[first + i] = -amplitude * phase.sine;
    }
  }
}

void Harmonics::Add(const HnmFrames& frames, Vec* grains) {
  const Vec top = simd::Clamp(frames.max_voiced + frames.crossover / 2, 0, 0.5F);
  const int count = static_cast<int>(simd::MaxOfLanes(frames.f0 > 0 ? top / frames.f0 : Vec{}));
  if (count == 0) return;
  SampleEnvelope(frames, count);

  // The cosines are even about the centre and the sines odd, so half of the grain gives all of it.
  for (int first = 0; first < shift_; first += kInterleave) {
    Angles angles;
    for (int i = 0; i < kInterleave; ++i) angles[i] = simd::OfTurns(frames.f0 * static_cast<float>(first + i));
    const Angles even = SumSeries(cosine_weights_.data(), count + 1, angles);
    const Angles odd = SumSeries(sine_weights_.data(), count + 1, angles);
    for (int i = 0, n = first; i < kInterleave && n < shift_; ++i, ++n) {
      grains[shift_ + n] += fade_[n] * (even[i].cosine + odd[i].sine);
      if (n > 0) grains[shift_ - n] += fade_[n] * (even[i].cosine - odd[i].sine);
    }
  }
}

}  // namespace voxproof::vocoder
