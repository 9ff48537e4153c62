#include "vocoder/mel_cepstrum.h"

#include <cmath>
#include <vector>

#include "core/plan_cache.h"
#include "dsp/lane_fft.h"
#include "dsp/lane_frames.h"
#include "dsp/real_fft.h"
#include "simd/buffer.h"
#include "simd/math.h"
#include "simd/product.h"
#include "simd/shuffle.h"
#include "vocoder/tables.h"
#include "vocoder/toeplitz_hankel.h"

namespace voxproof::vocoder {
namespace {

using simd::IntVec;
using simd::kLanes;
using simd::Vec;

constexpr int kWindowMicroseconds = 25'000;
constexpr float kPeriodogramFloor = 1e-3F;  // Keeps digital silence finite.
constexpr int kMaxSteps = 40;
// Newton's method squares the error, so a step that gains less than this is the last one needed.
constexpr float kLeastGain = 2e-4F;
constexpr float kCostRounding = 1e-4F;
constexpr int kProductBlock = 8;

// With unit power, and the gain that takes samples to kPcmScale.
std::vector<float> BlackmanWindow(int length) {
  std::vector<float> window(length);
  double power = 0;
  for (int n = 0; n < length; ++n) {
    const double angle = 2 * simd::kPi * n / (length - 1);
    window[n] = 0.42 - 0.5 * std::cos(angle) + 0.08 * std::cos(2 * angle);
    power += window[n] * window[n];
  }
  for (float& weight : window) weight *= kPcmScale / std::sqrt(power);
  return window;
}

struct Plan {
  Plan(int window_length, int coefficients, double alpha)
      : window(BlackmanWindow(window_length)),
        fft(dsp::FftSizeFor(window_length)),
        log_amplitude(LogAmplitudeTable(fft.size(), coefficients, alpha)),
        correlation(2 * coefficients - 1, fft.bins(), kProductBlock,
                    [&](int m, int bin) { return MeanCosine(m, bin, alpha); }),
        projection(coefficients, fft.bins(), kProductBlock,
                   [&](int m, int bin) {
                     const double cosine = std::cos(2 * simd::kPi * bin / fft.size());
                     const double stretch = (1 - alpha * alpha) / (1 - 2 * alpha * cosine + alpha * alpha);
                     return (m == 0 ? 0.5 : 1) * stretch * MeanCosine(m, bin, alpha);
                   }),
        white_correlation(coefficients) {
    for (int m = 0; m < coefficients; ++m) {
      double sum = 0;
      for (int bin = 0; bin < fft.bins(); ++bin) sum += MeanCosine(m, bin, alpha);
      white_correlation[m] = sum;
    }
  }

  // A bin's term in the mean of cos(m * warped frequency) round the whole circle.
  double MeanCosine(int m, int bin, double alpha) const {
    const double share = (bin == 0 || bin == fft.bins() - 1 ? 1.0 : 2.0) / fft.size();
    return share * std::cos(m * WarpedFrequency(bin, fft.size(), alpha));
  }

  std::vector<float> window;
  dsp::LaneFft fft;
  Table log_amplitude;
  Table correlation;                     // a power spectrum to its warped autocorrelation
  Table projection;                      // a log power spectrum to its least-squares mel-cepstrum
  std::vector<float> white_correlation;  // (-alpha)^m, which the residual's autocorrelation equals at the optimum
};

// Fits kLanes frames at once.
class Analyser {
 public:
  explicit Analyser(const Plan& plan)
      : plan_(plan),
        bins_(plan.fft.bins()),
        size_(plan.log_amplitude.cols),
        spectrum_(plan.fft.size()),
        log_periodogram_(bins_),
        correlation_(plan.correlation.rows),
        trial_(plan.projection.rows),
        best_(size_),
        gradient_(size_),
        step_(size_),
        solver_(size_) {}

  const Vec* Run(const dsp::LaneFrames& frames) {
    MeasurePeriodogram(frames);
    simd::MultiplyLanes(plan_.projection, log_periodogram_.data(), trial_.data());
    Minimise();
    return best_.data();
  }

 private:
  void MeasurePeriodogram(const dsp::LaneFrames& frames) {
    frames.ForEachColumn([&](int n, Vec samples) { spectrum_[n] = samples * plan_.window[n]; });
    std::fill(spectrum_.data() + frames.length, spectrum_.data() + plan_.fft.size(), Vec{});
    plan_.fft.Power(spectrum_.data(), log_periodogram_.data());
    for (int bin = 0; bin < bins_; ++bin) log_periodogram_[bin] = simd::Log(log_periodogram_[bin] + kPeriodogramFloor);
  }

  // Gives the trial its best c[0], finds the residual's autocorrelation, and returns the cost up to a constant.
  Vec EvaluateTrial() {
    simd::MultiplyLanes(plan_.log_amplitude, trial_.data(), spectrum_.data());
    for (int bin = 0; bin < bins_; ++bin) spectrum_[bin] = simd::Exp(log_periodogram_[bin] - 2.0F * spectrum_[bin]);
    simd::MultiplyLanes(plan_.correlation, spectrum_.data(), correlation_.data());

    trial_[0] += 0.5F * simd::Log(correlation_[0]);
    const Vec normaliser = 1.0F / correlation_[0];
    for (int m = 0; m < 2 * size_ - 1; ++m) correlation_[m] *= normaliser;
    Vec cost{};
    for (int m = 0; m < size_; ++m) cost += plan_.white_correlation[m] * trial_[m];
    return cost;
  }

  // Finds Newton's step from the trial, and returns how much it should lower the cost.
  Vec FindStep() {
    for (int m = 0; m < size_; ++m) gradient_[m] = correlation_[m] - plan_.white_correlation[m];
    solver_.Solve(correlation_.data(), gradient_.data(), step_.data());
    Vec gain{};
    for (int m = 0; m < size_; ++m) gain += gradient_[m] * step_[m];
    return gain;
  }

  // A lane whose step overshot, as on a pure tone, goes half-way back. A lane that has converged stays as it is.
  void Minimise() {
    std::copy_n(trial_.data(), size_, best_.data());
    Vec best_cost = simd::Broadcast(INFINITY);
    IntVec active = ~IntVec{};
    for (int count = 0; count < kMaxSteps && simd::LaneBits(active) != 0; ++count) {
      const Vec cost = EvaluateTrial();
      const IntVec improved = active & (cost < best_cost + kCostRounding);
      const IntVec converged = improved & (FindStep() < kLeastGain);
      best_cost = improved ? cost : best_cost;
      for (int m = 0; m < size_; ++m) {
        const Vec next = improved ? trial_[m] + simd::Clamp(step_[m], -kMaxCoefficient, kMaxCoefficient)
                                  : 0.5F * (trial_[m] + best_[m]);
        best_[m] = converged ? next : (improved ? trial_[m] : best_[m]);
        trial_[m] = next;
      }
      active &= ~converged;
    }
  }

  const Plan& plan_;
  int bins_;
  int size_;
  simd::Buffer spectrum_;
  simd::Buffer log_periodogram_;
  simd::Buffer correlation_;
  simd::Buffer trial_;
  simd::Buffer best_;
  simd::Buffer gradient_;
  simd::Buffer step_;
  ToeplitzHankelSolver solver_;
};

}  // namespace

int HighestResolvedOrder(int sample_rate, double alpha) {
  const int fft_size = dsp::FftSizeFor(SamplesIn(kWindowMicroseconds, sample_rate));
  const double most_stretch = (1 + std::abs(alpha)) / (1 - std::abs(alpha));
  return static_cast<int>(std::ceil(0.5 * fft_size / most_stretch)) - 1;
}

void AnalyseMelCepstrum(Audio audio, double alpha, MutableMatrix cepstra) {
  const int length = SamplesIn(kWindowMicroseconds, audio.sample_rate);
  const int shift = FrameShift(audio.sample_rate);
  const auto plan = CachedPlan<Plan>(length, cepstra.cols, alpha);
  Analyser analyser(*plan);
  for (int frame = 0; frame < cepstra.rows; frame += kLanes) {
    simd::LanesToRows(analyser.Run({audio.samples, frame * shift - length / 2, shift, length}), cepstra, frame);
  }
}

}  // namespace voxproof::vocoder
