#include "dsp/resampling.h"

#include <cmath>
#include <numeric>
#include <vector>

#include "core/plan_cache.h"
#include "dsp/lane_frames.h"
#include "dsp/pointwise.h"
#include "simd/buffer.h"
#include "simd/math.h"
#include "simd/product.h"
#include "simd/shuffle.h"

namespace voxproof::dsp {
namespace {

using simd::kLanes;
using simd::Vec;

constexpr double kResamplingCutoff = 0.95;

double BesselI0(double x) {
  double sum = 1;
  double term = 1;
  for (int k = 1; term > 1e-10 * sum; ++k) {
    term *= x * x / (4 * k * k);
    sum += term;
  }
  return sum;
}

// A low-pass filter whose edge is a tenth of the Nyquist frequency wide and lies at `cutoff` times that frequency.
// When the rate falls, `stretch` is the ratio of the rates.
class WindowedSinc {
 public:
  WindowedSinc(double stretch, double cutoff) : radius_(kRadius * stretch), band_(cutoff / stretch) {}

  // The samples on each side of an output that count.
  int reach() const { return static_cast<int>(std::ceil(radius_)); }

  float operator()(double time) const {
    if (std::abs(time) >= radius_) return 0;
    const double window = BesselI0(kBeta * std::sqrt(1 - time * time / (radius_ * radius_))) / window_peak_;
    return window * (time == 0 ? band_ : std::sin(simd::kPi * band_ * time) / (simd::kPi * time));
  }

 private:
  static constexpr double kRadius = 64;
  static constexpr double kBeta = 10;

  double radius_;
  double band_;
  double window_peak_ = BesselI0(kBeta);
};

// For rates in a simple ratio: `inputs` samples give `outputs` samples with the same weights every time, so each lane
// takes one such period, and the work is a banded matrix product.
class PeriodicResampler {
 public:
  static constexpr int kBand = 8;  // Outputs that share their inputs.

  PeriodicResampler(int inputs, int outputs) : inputs_(inputs), outputs_(outputs) {
    const double step = static_cast<double>(inputs) / outputs;
    const WindowedSinc sinc(std::max(step, 1.0), kResamplingCutoff);
    reach_ = sinc.reach();
    taps_ = 2 * reach_ + static_cast<int>(kBand * step) + 2;
    for (int output = 0; output < outputs; ++output) {
      const int first = FirstInput(output - output % kBand) - reach_;
      for (int tap = 0; tap < taps_; ++tap) weights_.push_back(sinc(first + tap - output * step));
    }
  }

  void Run(Span<const float> samples, float outside, Span<float> output) const {
    const int length = inputs_ + taps_;
    simd::Buffer frames(length);
    simd::Buffer results(outputs_);
    simd::Buffer in_order(outputs_);
    const ConstMatrix weights{weights_.data(), outputs_, taps_};
    std::ptrdiff_t start = -reach_;
    for (std::size_t done = 0; done < output.size(); done += kLanes * outputs_, start += kLanes * inputs_) {
      LaneFrames{samples, start, inputs_, length, outside}.CopyTo(frames.data());
      for (int row = 0; row < outputs_; row += kBand) {
        simd::MultiplyLanes(weights.slice(row, std::min(kBand, outputs_ - row)), &frames[FirstInput(row)],
                            &results[row]);
      }
      simd::LanesToRows(results.data(), {in_order.floats(), kLanes, outputs_}, 0);
      std::copy_n(in_order.floats(), std::min<std::size_t>(kLanes * outputs_, output.size() - done), &output[done]);
    }
  }

 private:
  int FirstInput(int output) const { return output * inputs_ / outputs_; }

  int inputs_;
  int outputs_;
  int reach_;
  int taps_;
  std::vector<float> weights_;
};

// For any ratio: the filter is tabulated at many fractions of a sample, and interpolated between them.
class InterpolatingResampler {
 public:
  InterpolatingResampler(double stretch, double cutoff) : phases_(static_cast<int>(std::ceil(kPhases / stretch))) {
    const WindowedSinc sinc(stretch, cutoff);
    lead_ = sinc.reach() - 1;
    width_ = 2 * simd::VectorsFor(sinc.reach());
    table_.resize((phases_ + 1) * width_);
    for (int phase = 0; phase <= phases_; ++phase) {
      for (int tap = 0; tap < width_ * kLanes; ++tap) {
        table_[phase * width_ + tap / kLanes][tap % kLanes] = sinc(tap - lead_ - static_cast<double>(phase) / phases_);
      }
    }
  }

  void Run(Span<const float> samples, float outside, double step, Span<float> output) const {
    const std::ptrdiff_t last_start = samples.size() + lead_;  // From here on, the filter sees only `outside`.
    std::vector<float> padded(last_start + width_ * kLanes, outside);
    std::copy(samples.begin(), samples.end(), padded.begin() + lead_);
    for (int n = 0; n < static_cast<int>(output.size()); ++n) {
      const double time = n * step;
      const auto whole = static_cast<std::ptrdiff_t>(time);
      const double position = (time - whole) * phases_;
      const int phase = std::min(static_cast<int>(position), phases_ - 1);
      const float* inputs = &padded[std::min(whole, last_start)];
      const Vec* weights = &table_[phase * width_];
      Vec before{};
      Vec after{};
      for (int v = 0; v < width_; ++v) {
        const Vec values = simd::Load(inputs + v * kLanes);
        before += values * weights[v];
        after += values * weights[width_ + v];
      }
      output[n] = simd::SumOfLanes(before + (after - before) * static_cast<float>(position - phase));
    }
  }

 private:
  static constexpr int kPhases = 512;

  int phases_;
  int lead_;
  int width_;
  std::vector<Vec> table_;
};

}  // namespace

void Resample(Span<const float> samples, int from_rate, int to_rate, Span<float> output) {
  constexpr int kMinPeriod = 64;    // Outputs; with fewer, the periods' overlap would dominate.
  constexpr int kMaxPeriod = 2560;  // Inputs or outputs; with more, the weights would crowd the cache.
  const int divisor = std::gcd(from_rate, to_rate);
  const int repeats = (kMinPeriod - 1) / (to_rate / divisor) + 1;
  const int inputs = from_rate / divisor * repeats;
  const int outputs = to_rate / divisor * repeats;
  const auto mean = static_cast<float>(MeasureLevel(samples).mean);
  if (std::max(inputs, outputs) <= kMaxPeriod) {
    CachedPlan<PeriodicResampler>(inputs, outputs)->Run(samples, mean, output);
  } else {
    const double step = static_cast<double>(from_rate) / to_rate;
    CachedPlan<InterpolatingResampler>(std::max(step, 1.0), kResamplingCutoff)->Run(samples, mean, step, output);
  }
}

void ChangeSpeed(Span<const float> samples, double factor, Span<float> output) {
  constexpr double kGrid = 64;  // Nearby factors share a table.
  const double stretch = std::max(std::round(factor * kGrid) / kGrid, 1.0);
  const auto mean = static_cast<float>(MeasureLevel(samples).mean);
  CachedPlan<InterpolatingResampler>(stretch, 1.0)->Run(samples, mean, factor, output);
}

}  // namespace voxproof::dsp
