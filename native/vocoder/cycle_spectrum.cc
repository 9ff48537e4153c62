#include "vocoder/cycle_spectrum.h"

#include <cmath>
#include <vector>

#include "core/plan_cache.h"
#include "simd/angle.h"
#include "simd/product.h"
#include "simd/shuffle.h"
#include "simd/trigonometry.h"

namespace voxproof::vocoder {
namespace {

using simd::kLanes;
using simd::Vec;

constexpr float kBandEdge = 3500.0F / 8000;
constexpr int kHarmonicBlock = 8;
constexpr int kLongestWindow = 2 * kLongestCycle + 4;
static_assert(kCycleHarmonics % kHarmonicBlock == 0);

// Log amplitudes to minimum phase in turns, through the folded cepstrum. The first harmonic also stands for 0 Hz.
struct MinimumPhase {
  explicit MinimumPhase(int size) : matrix(size * size) {
    for (int to = 1; to <= size; ++to) {
      for (int from = 0; from <= size; ++from) {
        double sum = 0;
        for (int n = 1; n < size; ++n)
          sum += std::cos(simd::kPi * from * n / size) * std::sin(simd::kPi * to * n / size);
        const double share = from == 0 || from == size ? 0.5 : 1;
        matrix[(to - 1) * size + std::max(from - 1, 0)] -= share * sum / (size * simd::kPi);
      }
    }
  }
  std::vector<float> matrix;
};

// Goertzel's recurrence, run backwards so that phases refer to the first sample and trailing zeros change nothing.
void MeasureHarmonics(const Vec* windowed, int length, Vec frequency, Vec centre, CycleSpectrum& cycle) {
  for (int first = 0; first < kCycleHarmonics; first += kHarmonicBlock) {
    simd::CosineAndSine steps[kHarmonicBlock];
    Vec twice_cosine[kHarmonicBlock];
    for (int i = 0; i < kHarmonicBlock; ++i) {
      steps[i] = simd::OfTurns(frequency * static_cast<float>(first + i + 1));
      twice_cosine[i] = 2.0F * steps[i].cosine;
    }
    Vec odd[kHarmonicBlock] = {};
    Vec even[kHarmonicBlock] = {};
    for (int n = length - 1; n > 0; n -= 2) {
#pragma GCC unroll 8
      for (int i = 0; i < kHarmonicBlock; ++i) {
        odd[i] = (windowed[n] - odd[i]) + twice_cosine[i] * even[i];
        even[i] = (windowed[n - 1] - even[i]) + twice_cosine[i] * odd[i];
      }
    }
#pragma GCC unroll 8
    for (int i = 0; i < kHarmonicBlock; ++i) {
      const Vec real = even[i] - steps[i].cosine * odd[i];
      const Vec imaginary = -steps[i].sine * odd[i];
      cycle.log_amplitude[first + i] = 0.5F * simd::Log(real * real + imaginary * imaginary);
      cycle.phase[first + i] = simd::AngleOf(real, imaginary) + frequency * centre * static_cast<float>(first + i + 1);
    }
  }
}

}  // namespace

CyclePlaces::CyclePlaces(Span<const float> signal, Span<const std::int32_t> centres, Span<const float> periods,
                         int first)
    : signal(signal) {
  for (int lane = 0; lane < kLanes; ++lane) {
    const std::size_t place = std::min<std::size_t>(first + lane, centres.size() - 1);
    origins[lane] = centres[place];
    period[lane] = periods[place];
  }
  period = simd::Clamp(period, kShortestCycle, kLongestCycle);
  for (int k = 0; k < kCycleHarmonics; ++k) {
    in_band[k] = period * kBandEdge >= static_cast<float>(k + 1) ? simd::Broadcast(1) : Vec{};
  }
}

CycleSpectrum CyclePlaces::SpectrumAt(Vec offset) const {
  const Vec start = offset - period - simd::Wrap(offset - period);
  const Vec centre = offset - start;
  const Vec frequency = 1.0F / period;
  const int length = 2 * static_cast<int>(simd::MaxOfLanes(period)) + 4;

  PerLane<Excerpt> excerpts;
  for (int lane = 0; lane < kLanes; ++lane) excerpts[lane] = {signal, origins[lane] + static_cast<int>(start[lane])};
  Vec windowed[kLongestWindow];
  Interleave(excerpts, length, windowed);
  for (int n = 0; n < length; ++n) {
    const Vec from_centre = simd::Min(simd::Abs(static_cast<float>(n) - centre) * frequency, simd::Broadcast(1));
    const Vec root = simd::detail::QuarterSine((1.0F - from_centre) * static_cast<float>(simd::kPi / 2));
    windowed[n] *= root * root;
  }

  CycleSpectrum cycle;
  MeasureHarmonics(windowed, length, frequency, centre, cycle);
  for (int k = 1; k < kCycleHarmonics; ++k) {
    cycle.log_amplitude[k] = in_band[k] > 0 ? cycle.log_amplitude[k] : cycle.log_amplitude[k - 1];
  }
  const auto minimum_phase = CachedPlan<MinimumPhase>(kCycleHarmonics);
  simd::MultiplyLanes({minimum_phase->matrix.data(), kCycleHarmonics, kCycleHarmonics}, cycle.log_amplitude.data(),
                      cycle.excess_phase.data());
  for (int k = 0; k < kCycleHarmonics; ++k) cycle.excess_phase[k] = cycle.phase[k] - cycle.excess_phase[k];
  return cycle;
}

}  // namespace voxproof::vocoder
