#include "vocoder/excitation.h"

#include <cmath>

#include "simd/noise.h"
#include "vocoder/lanes.h"

namespace voxproof::vocoder {
namespace {

void WriteNoise(Span<float> samples, std::uint32_t seed, int first_index) {
  const int count = samples.size();
  for (int n = 0; n < count; n += simd::kLanes) {
    const simd::Vec noise = simd::GaussianNoise(seed, first_index + n) * (1 / kPcmScale);
    simd::StoreFirst(noise, &samples[n], std::min(simd::kLanes, count - n));
  }
}

// A pulse falls on the first sample at which the time since the last one reaches the period, which is `period` at
// sample 0 and grows by `slope` a sample. `elapsed` is that time just before sample 0; the result is it at the end.
double WritePulses(Span<float> samples, double period, double slope, double elapsed) {
  const int count = samples.size();
  const double catch_up_time = slope < 1 ? 1 / (1 - slope) : count;
  for (int n = 0; n < count; ++n) {
    const double behind = period + n * slope - (elapsed + n + 1);
    if (behind > 0) n += static_cast<int>(std::min<double>(std::ceil(behind * catch_up_time), count));
    if (n >= count || (behind > 0 && slope >= 1)) break;
    const double reached = period + n * slope;
    samples[n] = std::sqrt(static_cast<float>(reached)) / kPcmScale;
    elapsed -= reached;
  }
  return elapsed + count;
}

}  // namespace

void Excite(const Utterance& utterance, int sample_rate) {
  const int shift = FrameShift(sample_rate);
  const int frames = utterance.f0.size();
  if (frames == 0) return;

  double period = PeriodOf(utterance.f0[0], sample_rate);
  double elapsed = period;
  for (int frame = 0; frame < frames; ++frame) {
    const double next_period = PeriodOf(utterance.f0[std::min(frame + 1, frames - 1)], sample_rate);
    const Span<float> samples = Piece(utterance.samples, frame * shift, shift);
    if (period > 0 && next_period > 0) {
      elapsed = WritePulses(samples, period, (next_period - period) / shift, elapsed);
    } else {
      WriteNoise(samples, utterance.seed, frame * shift);
      elapsed = next_period;  // Voicing opens with a pulse.
    }
    period = next_period;
  }
}

}  // namespace voxproof::vocoder
