#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "core/span.h"

namespace voxproof::vocoder {

// Mel-cepstra describe samples at this scale, as SPTK's do; waveforms have full scale at 1.
inline constexpr float kPcmScale = 32768;

struct Audio {
  Span<const float> samples;
  int sample_rate = 0;
};

constexpr int SamplesIn(int microseconds, int sample_rate) {
  return static_cast<int>((std::int64_t{microseconds} * sample_rate + 500'000) / 1'000'000);
}

// Frame t is centred on sample t * FrameShift, for each such sample within the recording.
constexpr int FrameShift(int sample_rate) { return SamplesIn(5'000, sample_rate); }
constexpr int FrameCount(std::size_t sample_count, int sample_rate) {
  return static_cast<int>((sample_count + FrameShift(sample_rate) - 1) / FrameShift(sample_rate));
}

// What a vocoder makes a waveform from. Each stream has FrameCount(samples.size()) frames.
struct Utterance {
  ConstMatrix mel_cepstrum;
  Span<const float> f0;                    // Hz; 0 or less where unvoiced
  Span<const float> max_voiced_frequency;  // Hz; for harmonic plus noise only
  std::uint32_t seed = 0;
  Span<float> samples;
};

inline constexpr double kLowestF0 = 20;

// In samples, or 0 if unvoiced. The pitch is held between kLowestF0 and half the sample rate.
constexpr double PeriodOf(float f0, int sample_rate) {
  return f0 > 0 ? sample_rate / std::clamp<double>(f0, kLowestF0, sample_rate / 2.0) : 0;
}

// Synthesis holds coefficients and samples within these bounds, far past any sound, so that its result is finite.
inline constexpr float kMaxCoefficient = 40;
inline constexpr float kMaxSample = 1e6F;

}  // namespace voxproof::vocoder
