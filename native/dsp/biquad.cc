// One step of the filter is a 16 x 16 matrix: 14 samples and the state go in, 14 samples and the next state come out.
// The state is the value and the slope of the free response, which single precision holds well even for low poles.
#include "dsp/biquad.h"

#include "simd/vector.h"

namespace voxproof::dsp {
namespace {

using simd::kLanes;
using simd::Vec;

constexpr int kSize = 16;
constexpr int kVectors = kSize / kLanes;
constexpr int kStep = kSize - 2;
constexpr int kValue = kStep;
constexpr int kSlope = kStep + 1;

// What one step gives when entry `entry` of its input is 1 and the rest are 0.
void UnitResponse(const Biquad& biquad, int entry, Vec* response) {
  const auto set = [response](int index, double value) { response[index / kLanes][index % kLanes] = value; };
  // Transposed direct form II, whose free response starts with `first`, `second - a1 * first`.
  double first = entry == kValue ? 1 : 0;
  double second = (entry == kSlope ? 1 : 0) + (1 + biquad.a1) * first;
  for (int n = 0; n < kStep; ++n) {
    const double input = n == entry ? 1 : 0;
    const double output = biquad.b0 * input + first;
    first = biquad.b1 * input - biquad.a1 * output + second;
    second = biquad.b2 * input - biquad.a2 * output;
    set(n, output);
  }
  set(kValue, first);
  set(kSlope, second - (1 + biquad.a1) * first);
}

}  // namespace

void FilterBiquad(const Biquad& biquad, Span<float> samples) {
  Vec responses[kSize][kVectors] = {};
  for (int entry = 0; entry < kSize; ++entry) UnitResponse(biquad, entry, responses[entry]);

  Vec last{};
  const auto step = [&](float* block) __attribute__((always_inline)) {
    Vec sums[kVectors];
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) {
      Vec halves[2] = {};
#pragma GCC unroll 16
      for (int n = 0; n < std::min(kStep, (v + 1) * kLanes); ++n) halves[n % 2] += responses[n][v] * block[n];
      sums[v] = halves[0] + halves[1] + responses[kValue][v] * last[kValue % kLanes] +
                responses[kSlope][v] * last[kSlope % kLanes];
    }
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v)
      simd::StoreFirst(sums[v], block + v * kLanes, std::min(kLanes, kStep - v * kLanes));
    last = sums[kVectors - 1];
  };

  std::size_t start = 0;
  for (; start + kStep <= samples.size(); start += kStep) step(samples.data() + start);
  float rest[kSize] = {};
  std::copy(samples.begin() + start, samples.end(), rest);
  step(rest);
  std::copy_n(rest, samples.size() - start, samples.begin() + start);
}

}  // namespace voxproof::dsp
