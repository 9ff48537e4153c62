#include "dsp/band_frames.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "simd/buffer.h"
#include "simd/math.h"
#include "simd/shuffle.h"

namespace voxproof::dsp {
namespace {

using simd::kLanes;
using simd::Vec;

constexpr float kDecibels = 4.34294482F;  // For each unit of natural logarithm.
constexpr float kAudibleRange = 90 / kDecibels;
constexpr float kMaxLogPower = 60;  // Far beyond any sound, and safe to sum.
constexpr std::size_t kMinQuietFrames = 3;
constexpr float kNoiseMargin = 3;  // Noise seldom passes this multiple of its quietest frames' power.

// The power of the first `width` bands, in whole vectors. Spare lanes are zero.
class Powers {
 public:
  Powers(ConstMatrix bands, int width) : width_(width), vectors_(simd::VectorsFor(width)), values_(Offset(bands.rows)) {
    for (int frame = 0; frame < bands.rows; ++frame) {
      for (int v = 0; v < vectors_; ++v) {
        const Vec logs = simd::Clamp(Load(bands.row(frame), v), -kMaxLogPower, kMaxLogPower);
        row(frame)[v] = simd::LaneIndices() < LanesIn(v) ? simd::Exp(logs) : Vec{};
      }
    }
  }

  int vectors() const { return vectors_; }
  Vec* row(int frame) { return &values_[Offset(frame)]; }
  Vec Load(const float* source, int v) const { return simd::LoadFirst(source + v * kLanes, LanesIn(v)); }
  void Store(Vec value, float* target, int v) const { simd::StoreFirst(value, target + v * kLanes, LanesIn(v)); }

  std::vector<Vec> Mean(Span<const std::int32_t> frames) {
    std::vector<Vec> mean(vectors_);
    for (const int frame : frames) {
      for (int v = 0; v < vectors_; ++v) mean[v] += row(frame)[v];
    }
    for (Vec& sum : mean) sum /= static_cast<float>(frames.size());
    return mean;
  }

  float MeanOfBands(const std::vector<Vec>& bands) const {
    Vec sum{};
    for (int v = 0; v < vectors_; ++v) sum += simd::LaneIndices() < LanesIn(v) ? bands[v] : Vec{};
    return simd::SumOfLanes(sum) / static_cast<float>(width_);
  }

 private:
  std::size_t Offset(int frame) const { return static_cast<std::size_t>(frame) * vectors_; }
  int LanesIn(int v) const { return std::min(kLanes, width_ - v * kLanes); }

  int width_;
  int vectors_;
  simd::Buffer values_;
};

std::vector<std::int32_t> QuietFrames(ConstMatrix bands, const Powers& powers, int width) {
  std::vector<std::pair<float, int>> levels(bands.rows);
  for (int frame = 0; frame < bands.rows; ++frame) {
    Vec sum{};
    for (int v = 0; v < powers.vectors(); ++v) {
      sum += simd::Clamp(powers.Load(bands.row(frame), v), -kMaxLogPower, kMaxLogPower);
    }
    levels[frame] = {simd::SumOfLanes(sum) / static_cast<float>(width), frame};
  }
  const float silence = std::max_element(levels.begin(), levels.end())->first - kAudibleRange;
  levels.erase(std::remove_if(levels.begin(), levels.end(), [=](auto level) { return level.first < silence; }),
               levels.end());

  std::vector<std::int32_t> quiet(std::min(levels.size(), std::max(kMinQuietFrames, levels.size() / 10)));
  const auto end = levels.begin() + static_cast<std::ptrdiff_t>(quiet.size());
  std::partial_sort(levels.begin(), end, levels.end());
  std::transform(levels.begin(), end, quiet.begin(), [](auto level) { return level.second; });
  return quiet;
}

void ToDecibels(Span<float> values) {
  for (std::size_t i = 0; i < values.size(); i += kLanes) {
    const int count = static_cast<int>(std::min<std::size_t>(kLanes, values.size() - i));
    simd::StoreFirst(simd::Log(simd::LoadFirst(&values[i], count)) * kDecibels, &values[i], count);
  }
}

}  // namespace

void MeasureActivity(ConstMatrix bands, int width, const BandActivity& activity) {
  Powers powers(bands, width);
  const std::vector<std::int32_t> quiet = QuietFrames(bands, powers, width);
  const std::vector<Vec> noise = powers.Mean(quiet);
  std::vector<Vec> weights(noise.size());
  for (int v = 0; v < powers.vectors(); ++v) {
    weights[v] = noise[v] > 0 ? 1 / (noise[v] * static_cast<float>(width)) : Vec{};
  }

  for (int frame = 0; frame < bands.rows; ++frame) {
    Vec energy{};
    Vec ratio{};
    for (int v = 0; v < powers.vectors(); ++v) {
      energy += simd::Max(powers.row(frame)[v] - kNoiseMargin * noise[v], Vec{});
      ratio += powers.row(frame)[v] * weights[v];
    }
    activity.energy[frame] = simd::SumOfLanes(energy);
    activity.over_noise[frame] = simd::SumOfLanes(ratio);
  }
  ToDecibels(activity.energy);
  ToDecibels(activity.over_noise);
}

void BandContexts(ConstMatrix bands, Span<const std::int32_t> frames, ConstMatrix kernels, ContextOptions options,
                  Span<float> spectrum, MutableMatrix contexts) {
  const int width = static_cast<int>(spectrum.size());
  Powers values(bands, width);
  std::vector<Vec> levels = values.Mean(frames);
  for (Vec& level : levels) level = simd::Log(level);
  const float floor = options.floor * std::exp(values.MeanOfBands(levels));
  for (int frame = 0; frame < bands.rows; ++frame) {
    Vec* row = values.row(frame);
    for (int v = 0; v < values.vectors(); ++v) row[v] = simd::Log(row[v] + floor);
  }
  std::vector<Vec> centre = values.Mean(frames);
  const float level = values.MeanOfBands(centre);
  for (int v = 0; v < values.vectors(); ++v) {
    values.Store(centre[v], spectrum.data(), v);
    centre[v] -= options.kept_mean * (centre[v] - level);
  }

  std::vector<const Vec*> window(kernels.cols);
  for (int i = 0; i < contexts.rows; ++i) {
    for (int j = 0; j < kernels.cols; ++j) {
      window[j] = values.row(std::clamp(frames[i] + j - kernels.cols / 2, 0, bands.rows - 1));
    }
    for (int k = 0; k < kernels.rows; ++k) {
      for (int v = 0; v < values.vectors(); ++v) {
        Vec sum{};
        for (int j = 0; j < kernels.cols; ++j) sum += kernels.row(k)[j] * (window[j][v] - centre[v]);
        values.Store(sum, contexts.row(i) + k * width, v);
      }
    }
  }
}

}  // namespace voxproof::dsp
