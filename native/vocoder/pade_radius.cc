#include "vocoder/pade_radius.h"

#include <cmath>

#include "core/plan_cache.h"
#include "dsp/lane_fft.h"
#include "dsp/real_fft.h"
#include "simd/buffer.h"
#include "simd/shuffle.h"
#include "vocoder/lanes.h"

namespace voxproof::vocoder {

using simd::Vec;

// The second stage's exponent is a polynomial in the all-pass delay, so a plain FFT samples it on the warped axis.
std::vector<float> PadeRadii(ConstMatrix mel_cepstrum, float alpha) {
  constexpr int kOversampling = 4;
  const int size = mel_cepstrum.cols;
  const auto fft = CachedPlan<dsp::LaneFft>(dsp::FftSizeFor(kOversampling * size));
  simd::Buffer polynomial(fft->size());
  simd::Buffer power(fft->bins());
  std::vector<float> radii(mel_cepstrum.rows);

  for (int frame = 0; frame < mel_cepstrum.rows; frame += simd::kLanes) {
    simd::RowsToLanes(mel_cepstrum, frame, polynomial.data());
    LimitCoefficients(polynomial.data(), size);
    std::fill(polynomial.data() + size, polynomial.data() + fft->size(), Vec{});
    Vec b2{};
    for (int m = size - 1; m >= 2; --m) b2 = polynomial[m] - alpha * b2;
    const Vec first_stage = simd::Abs(polynomial[1] - alpha * b2) * (1 + std::abs(alpha));
    polynomial[0] = Vec{};
    polynomial[1] = alpha * b2;
    fft->Power(polynomial.data(), power.data());
    Vec peak{};
    for (int bin = 0; bin < fft->bins(); ++bin) peak = simd::Max(power[bin], peak);
    StoreFrames(simd::Max(first_stage, simd::Sqrt(peak)), radii, frame);
  }
  return radii;
}

}  // namespace voxproof::vocoder
