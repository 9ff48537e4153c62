#include <cmath>
#include <vector>

#include "core/plan_cache.h"
#include "dsp/lane_fft.h"
#include "simd/buffer.h"
#include "simd/math.h"
#include "vocoder/correlation.h"
#include "vocoder/cycles.h"
#include "vocoder/lanes.h"

namespace voxproof::vocoder {
namespace {

using simd::kLanes;
using simd::Vec;

constexpr int kWindow = 3 * kLongestCycle;
constexpr int kFftSize = kWindow + kLongestCycle;
constexpr int kBins = kFftSize / 2 + 1;
constexpr int kFirstBin = 4;          // 62 Hz
constexpr float kSmoothing = 0.08F;   // over about 200 Hz each way
constexpr float kOctaveCost = 0.08F;  // A multiple of the period correlates as well as the period does.
constexpr float kTiny = 1e-30F;

struct Tables {
  explicit Tables(int length) {
    for (int n = 0; n < length; ++n) window.push_back(0.5 - 0.5 * std::cos(2 * simd::kPi * (n + 0.5) / length));
    for (int lag = 0; lag <= kLongestCycle; ++lag) {
      // The Hann window's own autocorrelation (Boersma, 1993).
      const double angle = 2 * simd::kPi * lag / length;
      const double overlap = 1 - static_cast<double>(lag) / length;
      gains.push_back(1 / (overlap * (2 + std::cos(angle)) / 3 + std::sin(angle) / (2 * simd::kPi)));
      costs.push_back(kOctaveCost * std::log2(std::max(lag, 1)));
    }
  }
  std::vector<float> window;
  std::vector<float> gains;
  std::vector<float> costs;
};

// Halves the envelope's range in dB, so that one formant's ringing does not pass for the period.
void Flatten(const dsp::LaneFft& fft, Vec* spectrum, Vec* envelope) {
  Vec smooth{};
  for (int bin = 0; bin < kBins; ++bin) {
    Vec* value = spectrum + fft.slot(bin);
    dsp::StoreComplex({bin < kFirstBin ? Vec{} : dsp::Norm(dsp::LoadComplex(value)), Vec{}}, value);
    envelope[bin] = smooth = smooth * (1 - kSmoothing) + *value;
  }
  smooth = Vec{};
  for (int bin = kBins - 1; bin >= 0; --bin) {
    Vec& power = spectrum[fft.slot(bin)];
    smooth = smooth * (1 - kSmoothing) + power;
    power /= simd::Sqrt(envelope[bin] + smooth + kTiny);
  }
}

struct LagPeak {
  Vec lag;
  Vec height;
};

LagPeak BestPeak(const Tables& tables, const Vec* correlation) {
  const Vec scale = 1.0F / (correlation[0] + kTiny);
  const auto at = [&](int lag) { return correlation[lag] * scale * tables.gains[lag]; };
  LagPeak best{simd::Broadcast(kShortestCycle), Vec{}};
  Vec best_merit = simd::Broadcast(-1);
  for (int lag = kShortestCycle + 1; lag < kLongestCycle; ++lag) {
    const Vec before = at(lag - 1);
    const Vec here = at(lag);
    const Vec after = at(lag + 1);
    const Vec offset = 0.5F * (after - before) / (2.0F * here - before - after + kTiny);
    const Vec height = simd::Min(here + 0.25F * (after - before) * offset, simd::Broadcast(1));
    const Vec merit = height - tables.costs[lag];
    const simd::IntVec better = (here > before) & (here >= after) & (merit > best_merit);
    best = {better ? offset + static_cast<float>(lag) : best.lag, better ? height : best.height};
    best_merit = better ? merit : best_merit;
  }
  return best;
}

}  // namespace

void FindPeriods(Span<const float> samples, Span<const std::int32_t> centres, Span<float> periods,
                 Span<float> periodicities) {
  const auto fft = CachedPlan<dsp::LaneFft>(kFftSize);
  const auto tables = CachedPlan<Tables>(kWindow);
  simd::Buffer data(kFftSize + 2);
  simd::Buffer envelope(kBins);
  const int count = centres.size();
  for (int first = 0; first < count; first += kLanes) {
    PerLane<Excerpt> excerpts;
    for (int lane = 0; lane < kLanes; ++lane) {
      excerpts[lane] = {samples, centres[std::min(first + lane, count - 1)] - kWindow / 2};
    }
    Interleave(excerpts, kWindow, data.data());
    RemoveMean(data.data(), kWindow, kWindow);
    for (int n = 0; n < kFftSize; ++n) data[n] = n < kWindow ? data[n] * tables->window[n] : Vec{};
    fft->ForwardInPlace(data.data());
    Flatten(*fft, data.data(), envelope.data());
    fft->InverseInPlace(data.data());
    const LagPeak peak = BestPeak(*tables, data.data());
    StoreFrames(peak.lag, periods, first);
    StoreFrames(peak.height, periodicities, first);
  }
}

}  // namespace voxproof::vocoder
