#include "vocoder/voiced_band.h"

#include <cmath>
#include <vector>

#include "core/plan_cache.h"
#include "dsp/lane_fft.h"
#include "dsp/real_fft.h"
#include "simd/buffer.h"
#include "vocoder/lanes.h"
#include "vocoder/tables.h"

namespace voxproof::vocoder {
namespace {

using dsp::Complex;
using simd::kLanes;
using simd::Vec;

constexpr int kBandWindowMicroseconds = 30'000;
constexpr int kStepHz = 250;
constexpr int kBandSteps = 4;
// Between the coherence of a voice and what noise reaches by chance in a band of this width.
constexpr float kVoicedCoherence = 0.5F;
constexpr float kLeastHz = 1000;

struct BandPlan {
  explicit BandPlan(int length) : window(HannWindow(length)), fft(dsp::FftSizeFor(length)) {}

  std::vector<float> window;
  dsp::LaneFft fft;
};

// Sums over a range of bins.
struct CrossSpectrum {
  void Add(const CrossSpectrum& other) {
    product = product + other.product;
    early_power += other.early_power;
    late_power += other.late_power;
  }

  // From 0 to 1. The product's phase is ignored, so an error of a fraction of a sample in the period does no harm.
  Vec Coherence() const {
    const Vec scale = 1.0F / (simd::Sqrt(early_power) * simd::Sqrt(late_power) + 1e-30F);
    return simd::Sqrt(Norm(Complex{product.re * scale, product.im * scale}));
  }

  Complex product{};
  Vec early_power{};
  Vec late_power{};
};

// Compares two windows one period apart, for kLanes frames at once.
class BandFinder {
 public:
  explicit BandFinder(Audio audio)
      : audio_(audio),
        plan_(CachedPlan<BandPlan>(SamplesIn(kBandWindowMicroseconds, audio.sample_rate))),
        early_(plan_->fft.size() + 2),
        late_(plan_->fft.size() + 2),
        steps_(audio.sample_rate / 2 / kStepHz) {}

  Vec Run(Span<const int> frames, Span<const float> f0) {
    PerLane<Excerpt> early;
    PerLane<Excerpt> late;
    for (std::size_t lane = 0; lane < frames.size(); ++lane) {
      const int period = std::lround(PeriodOf(f0[frames[lane]], audio_.sample_rate));
      const int start =
          frames[lane] * FrameShift(audio_.sample_rate) - (static_cast<int>(plan_->window.size()) + period) / 2;
      early[lane] = {audio_.samples, start};
      late[lane] = {audio_.samples, start + period};
    }
    Transform(early, early_.data());
    Transform(late, late_.data());
    SumSteps();
    return BestBoundary();
  }

 private:
  void Transform(const PerLane<Excerpt>& frames, Vec* spectra) const {
    const int length = plan_->window.size();
    Interleave(frames, length, spectra);
    for (int n = 0; n < length; ++n) spectra[n] *= plan_->window[n];
    std::fill(spectra + length, spectra + plan_->fft.size(), Vec{});
    plan_->fft.ForwardInPlace(spectra);
  }

  void SumSteps() {
    const int steps = steps_.size();
    const int bins = plan_->fft.size() / 2;
    for (int step = 0; step < steps; ++step) {
      CrossSpectrum sum;
      for (int bin = step * bins / steps + 1; bin <= (step + 1) * bins / steps; ++bin) {
        const Complex early = dsp::LoadComplex(&early_[plan_->fft.slot(bin)]);
        const Complex late = dsp::LoadComplex(&late_[plan_->fft.slot(bin)]);
        const Complex product{late.re * early.re + late.im * early.im, late.im * early.re - late.re * early.im};
        sum.Add({product, Norm(early), Norm(late)});
      }
      steps_[step] = sum;
    }
  }

  // The boundary that leaves the most coherence below it, so that one weak band does not end the voiced range.
  Vec BestBoundary() const {
    const int steps = steps_.size();
    Vec evidence{};
    Vec most_evidence{};
    Vec boundary{};
    for (int step = 0; step < steps; ++step) {
      const int first = std::clamp(step - kBandSteps / 2 + 1, 0, steps - kBandSteps);
      CrossSpectrum band;
      for (int i = first; i < first + kBandSteps; ++i) band.Add(steps_[i]);
      evidence += band.Coherence() - kVoicedCoherence;
      boundary = evidence > most_evidence ? simd::Broadcast(0.5F * audio_.sample_rate * (step + 1) / steps) : boundary;
      most_evidence = simd::Max(evidence, most_evidence);
    }
    return simd::Max(boundary, simd::Broadcast(kLeastHz));
  }

  Audio audio_;
  std::shared_ptr<const BandPlan> plan_;
  simd::Buffer early_;
  simd::Buffer late_;
  std::vector<CrossSpectrum> steps_;
};

}  // namespace

void FindMaxVoicedFrequency(Audio audio, Span<const float> f0, Span<float> frequencies) {
  std::vector<int> voiced;
  for (std::size_t frame = 0; frame < f0.size(); ++frame) {
    if (f0[frame] > 0) voiced.push_back(frame);
  }
  const int count = voiced.size();
  BandFinder finder(audio);
  std::vector<float> raw(count);
  for (int first = 0; first < count; first += kLanes) {
    StoreFrames(finder.Run(Piece(Span<const int>(voiced), first, kLanes), f0), raw, first);
  }

  // The median of three neighbours removes lone jumps.
  for (int i = 0; i < count; ++i) {
    const float before = i > 0 && voiced[i - 1] == voiced[i] - 1 ? raw[i - 1] : raw[i];
    const float after = i + 1 < count && voiced[i + 1] == voiced[i] + 1 ? raw[i + 1] : raw[i];
    frequencies[voiced[i]] = std::clamp(raw[i], std::min(before, after), std::max(before, after));
  }
}

}  // namespace voxproof::vocoder
