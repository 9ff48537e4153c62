#include "dsp/pointwise.h"

#include <cmath>

#include "simd/math.h"
#include "simd/noise.h"
#include "simd/shuffle.h"

namespace voxproof::dsp {
namespace {

using simd::kLanes;
using simd::Vec;

// Calls visit(index, values, count) for each vector of samples. Lanes past the end are zero.
template <typename Visit>
VOXPROOF_INLINE void ForEachVector(Span<const float> samples, Visit visit) {
  const int size = static_cast<int>(samples.size());
  int index = 0;
  for (; index + kLanes <= size; index += kLanes) visit(index, simd::Load(samples.data() + index), kLanes);
  if (index < size) visit(index, simd::LoadFirst(samples.data() + index, size - index), size - index);
}

template <typename Function>
void Map(Span<const float> samples, Span<float> output, Function function) {
  ForEachVector(samples, [=](int index, Vec values, int count) {
    simd::StoreFirst(function(index, values), output.data() + index, count);
  });
}

}  // namespace

SignalLevel MeasureLevel(Span<const float> samples) {
  constexpr std::size_t kRun = 2048;  // Short enough to sum in single precision.
  double sum = 0;
  double squares = 0;
  Vec peak{};
  for (std::size_t start = 0; start < samples.size(); start += kRun) {
    Vec run_sum{};
    Vec run_squares{};
    ForEachVector(samples.subspan(start, std::min(kRun, samples.size() - start)), [&](int, Vec values, int) {
      run_sum += values;
      run_squares += values * values;
      peak = simd::Max(simd::Abs(values), peak);
    });
    sum += simd::SumOfLanes(run_sum);
    squares += simd::SumOfLanes(run_squares);
  }
  const double count = std::max<std::size_t>(samples.size(), 1);
  return {sum / count, std::sqrt(squares / count), simd::MaxOfLanes(peak)};
}

void Amplify(Span<const float> samples, float gain, Span<float> output) {
  Map(samples, output, [gain](int /*index*/, Vec values) { return values * gain; });
}

void AddNoise(Span<const float> samples, std::uint32_t seed, float deviation, Span<float> output) {
  Map(samples, output, [=](int index, Vec values) { return values + simd::GaussianNoise(seed, index) * deviation; });
}

void SoftClip(Span<const float> samples, float drive, Span<float> output) {
  constexpr float kSeriesReach = 0.2F;  // Nearer zero, the exponential form would cancel.
  Map(samples, output, [drive](int /*index*/, Vec values) {
    const Vec x = values * drive;
    const Vec x2 = x * x;
    const Vec series = values * (1.0F + x2 * (-1.0F / 3 + x2 * (2.0F / 15 - x2 * (17.0F / 315))));
    const Vec growth = simd::Exp(simd::Clamp(x + x, -20.0F, 20.0F));
    return simd::Abs(x) < kSeriesReach ? series : (growth - 1.0F) / ((growth + 1.0F) * drive);
  });
}

}  // namespace voxproof::dsp
