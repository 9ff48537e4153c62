#include "vocoder/shaped_noise.h"

#include <cmath>
#include <vector>

#include "core/plan_cache.h"
#include "dsp/lane_fft.h"
#include "dsp/real_fft.h"
#include "simd/math.h"
#include "simd/noise.h"
#include "simd/product.h"
#include "vocoder/frames.h"
#include "vocoder/tables.h"

namespace voxproof::vocoder {

using simd::UintVec;
using simd::Vec;

struct ShapedNoise::Plan {
  Plan(int size, int shift, float alpha)
      : fft(dsp::FftSizeFor(2 * shift)), log_amplitude(LogAmplitudeTable(fft.size(), size, alpha)), window(2 * shift) {
    // Vorbis's window, whose side lobes fall fast enough to leave the envelope's valleys deep.
    for (int n = 0; n < 2 * shift; ++n) {
      window[n] = std::sin(simd::kPi / 2 * std::pow(std::sin(simd::kPi * n / (2 * shift)), 2));
    }
  }

  dsp::LaneFft fft;
  Table log_amplitude;
  std::vector<float> window;
};

ShapedNoise::ShapedNoise(int size, int shift, float alpha)
    : plan_(CachedPlan<Plan>(size, shift, alpha)),
      log_amplitude_(plan_->fft.bins()),
      spectrum_(plan_->fft.size() + 2) {}

void ShapedNoise::Write(const HnmFrames& frames, std::uint32_t seed, int first_frame, Vec* grains) {
  const dsp::LaneFft& fft = plan_->fft;
  const float gain = std::sqrt(static_cast<float>(fft.size())) / kPcmScale;
  const UintVec seeds = UintVec{} + seed;
  const UintVec indices = simd::BitCast<UintVec>(simd::LaneIndices() + first_frame) * static_cast<unsigned>(fft.size());
  simd::MultiplyLanes(plan_->log_amplitude, frames.mel_cepstrum, log_amplitude_.data());

  dsp::StoreComplex({Vec{}, Vec{}}, &spectrum_[fft.slot(0)]);
  dsp::StoreComplex({Vec{}, Vec{}}, &spectrum_[fft.slot(fft.bins() - 1)]);
  for (int bin = 1; bin < fft.bins() - 1; ++bin) {
    const Vec share = 1.0F - frames.HarmonicShare(simd::Broadcast(static_cast<float>(bin) / fft.size()));
    // Only the phase is random, which keeps each grain's spectrum closer to the envelope.
    const dsp::Complex direction{simd::GaussianNoise(seeds, indices + 2U * bin),
                                 simd::GaussianNoise(seeds, indices + (2U * bin + 1))};
    const Vec scale = gain * simd::Sqrt(share / (Norm(direction) + 1e-20F)) * simd::Exp(log_amplitude_[bin]);
    dsp::StoreComplex({scale * direction.re, scale * direction.im}, &spectrum_[fft.slot(bin)]);
  }
  fft.InverseInPlace(spectrum_.data());
  for (std::size_t n = 0; n < plan_->window.size(); ++n) grains[n] = plan_->window[n] * spectrum_[n];
}

}  // namespace voxproof::vocoder
