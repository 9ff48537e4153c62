#include "dsp/fingerprint.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "core/plan_cache.h"
#include "dsp/lane_fft.h"
#include "dsp/lane_frames.h"
#include "simd/buffer.h"
#include "simd/math.h"

namespace voxproof::dsp {
namespace {

using simd::kLanes;
using simd::Vec;

// Ratios of power: to a quiet frame's band and bin, then to the loudest frame's mean.
constexpr float kOverNoise = 4;
constexpr float kOverHum = 2;
constexpr float kLoudestNoise = 1e-2F;
constexpr float kSilent = 1e-8F;
constexpr float kQuietQuantile = 0.15F;

constexpr int kMinClearBins = 8;

struct HannWindow {
  explicit HannWindow(int length) {
    for (int n = 0; n < length; ++n) weights.push_back(0.5 - 0.5 * std::cos(2 * simd::kPi * n / length));
  }
  std::vector<float> weights;
};

// Frame t is centred on sample t * kFingerprintShift.
class Spectrogram {
 public:
  explicit Spectrogram(Span<const float> samples);

  int frames() const { return frames_; }
  Complex Bins(int frame, int first_bin) const {
    const std::size_t index = (std::size_t{kFingerprintBins} * frame + first_bin) / kLanes;
    return {real_[index], imag_[index]};
  }
  // Mean powers.
  float BandPower(int frame, int band) const {
    return bands_[frame / kLanes * kFingerprintBands + band][frame % kLanes];
  }
  float Power(int frame) const { return powers_[frame / kLanes][frame % kLanes]; }

 private:
  int frames_;
  simd::Buffer real_;
  simd::Buffer imag_;
  std::vector<Vec> bands_;
  std::vector<Vec> powers_;
};

Spectrogram::Spectrogram(Span<const float> samples)
    : frames_(static_cast<int>(samples.size() / kFingerprintShift) + 1),
      real_(std::size_t{kFingerprintBins} / kLanes * frames_),
      imag_(std::size_t{kFingerprintBins} / kLanes * frames_) {
  const auto fft = CachedPlan<LaneFft>(kFingerprintWindow);
  const auto window = CachedPlan<HannWindow>(kFingerprintWindow);
  const float* weights = window->weights.data();
  simd::Buffer buffer(fft->size() + 2);
  Vec* data = buffer.data();
  const auto bin_at = [&](int bin) { return LoadComplex(data + fft->slot(kFingerprintFirstBin + bin)); };

  for (int first = 0; first < frames_; first += kLanes) {
    const LaneFrames frames{samples, first * kFingerprintShift - kFingerprintWindow / 2, kFingerprintShift,
                            kFingerprintWindow};
    frames.ForEachColumn([=](int n, Vec column) { data[n] = column * weights[n]; });
    fft->ForwardInPlace(data);
    simd::ColumnsToRows([&](int bin) { return bin_at(bin).re; }, {real_.floats(), frames_, kFingerprintBins}, first);
    simd::ColumnsToRows([&](int bin) { return bin_at(bin).im; }, {imag_.floats(), frames_, kFingerprintBins}, first);

    Vec total{};
    for (int band = 0; band < kFingerprintBands; ++band) {
      Vec sum{};
      for (int bin = 0; bin < kFingerprintBandBins; ++bin) sum += Norm(bin_at(band * kFingerprintBandBins + bin));
      // Max clears NaN, which cannot be sorted.
      bands_.push_back(simd::Max(sum / kFingerprintBandBins, Vec{}));
      total += bands_.back();
    }
    powers_.push_back(total / kFingerprintBands);
  }
}

// For each bin, the power over which it holds speech rather than steady noise or hum.
std::vector<Vec> ClearPowers(const Spectrogram& spectrogram) {
  float loudest = 0;
  for (int frame = 0; frame < spectrogram.frames(); ++frame) loudest = std::max(loudest, spectrogram.Power(frame));

  std::vector<Vec> clear(kFingerprintBins / kLanes);
  std::vector<std::pair<float, int>> frames_by_power;
  for (int band = 0; band < kFingerprintBands; ++band) {
    frames_by_power.clear();
    for (int frame = 0; frame < spectrogram.frames(); ++frame) {
      if (spectrogram.Power(frame) <= kSilent * loudest) continue;
      frames_by_power.emplace_back(spectrogram.BandPower(frame, band), frame);
    }
    if (frames_by_power.empty()) break;
    const auto quiet = frames_by_power.begin() + static_cast<int>(kQuietQuantile * frames_by_power.size());
    std::nth_element(frames_by_power.begin(), quiet, frames_by_power.end());
    // In a recording that is trimmed to its speech, even the quiet frame is far louder than any noise.
    const Vec noise = simd::Broadcast(std::min(kOverNoise * quiet->first, kLoudestNoise * loudest));
    for (int bin = band * kFingerprintBandBins; bin < (band + 1) * kFingerprintBandBins; bin += kLanes) {
      clear[bin / kLanes] = simd::Max(kOverHum * Norm(spectrogram.Bins(quiet->second, bin)), noise);
    }
  }
  return clear;
}

struct Candidate {
  FingerprintFrame frame;
  float power;
  int clear_bins;
};

Candidate Describe(const Spectrogram& spectrogram, const std::vector<Vec>& clear_powers, int time) {
  Candidate candidate{
      {time, {}, {}}, std::min(spectrogram.Power(time), spectrogram.Power(time + kFingerprintAdvance)), 0};
  for (int band = 0; band < kFingerprintBands; ++band) {
    std::uint16_t real_signs = 0;
    std::uint16_t imag_signs = 0;
    std::uint16_t clear_bins = 0;
    for (int bin = 0; bin < kFingerprintBandBins; bin += kLanes) {
      const int first = band * kFingerprintBandBins + bin;
      const Complex before = spectrogram.Bins(time, first);
      const Complex after = spectrogram.Bins(time + kFingerprintAdvance, first);
      real_signs |= simd::LaneBits(after.re * before.re + after.im * before.im < 0) << bin;
      imag_signs |= simd::LaneBits(after.im * before.re - after.re * before.im < 0) << bin;
      clear_bins |= simd::LaneBits(simd::Min(Norm(before), Norm(after)) > clear_powers[first / kLanes]) << bin;
    }
    candidate.clear_bins += __builtin_popcount(clear_bins);
    std::memcpy(&candidate.frame.clear[sizeof clear_bins * band], &clear_bins, sizeof clear_bins);
    std::memcpy(&candidate.frame.signs[sizeof real_signs * band], &real_signs, sizeof real_signs);
    std::memcpy(&candidate.frame.signs[sizeof imag_signs * (kFingerprintBands + band)], &imag_signs, sizeof imag_signs);
  }
  return candidate;
}

}  // namespace

Fingerprint TakeFingerprint(Span<const float> samples) {
  const Spectrogram spectrogram(samples);
  const auto clear_powers = ClearPowers(spectrogram);
  std::vector<Candidate> candidates;
  for (int time = 0; time + kFingerprintAdvance < spectrogram.frames(); ++time) {
    const Candidate candidate = Describe(spectrogram, clear_powers, time);
    if (candidate.clear_bins >= kMinClearBins) candidates.push_back(candidate);
  }
  std::stable_sort(candidates.begin(), candidates.end(), [](auto& a, auto& b) { return a.power > b.power; });
  candidates.resize(std::min<std::size_t>(candidates.size(), kMaxFingerprintFrames));

  Fingerprint fingerprint;
  fingerprint.reserve(candidates.size());
  for (const Candidate& candidate : candidates) fingerprint.push_back(candidate.frame);
  std::sort(fingerprint.begin(), fingerprint.end(), [](auto& a, auto& b) { return a.time < b.time; });
  return fingerprint;
}

}  // namespace voxproof::dsp
