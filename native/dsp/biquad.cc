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

  Vec state{};
  // Reads kStep samples and writes kSize values, of which the next step overwrites the last two.
  const auto step = [&](const float* block, float* result) __attribute__((always_inline)) {
    const float value = state[kValue % kLanes];
    const float slope = state[kSlope % kLanes];
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) {
      Vec halves[2] = {};
#pragma GCC unroll 16
      for (int n = 0; n < std::min(kStep, (v + 1) * kLanes); ++n) halves[n % 2] += responses[n][v] * block[n];
      state = halves[0] + halves[1] + responses[kValue][v] * value + responses[kSlope][v] * slope;
      simd::Store(state, result + v * kLanes);
    }
  };

  // Runs go through a copy, as reading beside a fresh store would stall the processor.
  constexpr std::size_t kRun = 64 * kStep;
  float filtered[kRun + kSize];
  for (std::size_t start = 0; start < samples.size(); start += kRun) {
    const Span<float> run = samples.subspan(start, std::min(kRun, samples.size() - start));
    std::size_t done = 0;
    for (; done + kStep <= run.size(); done += kStep) step(&run[done], filtered + done);
    if (done < run.size()) {
      float rest[kStep] = {};
      std::copy(run.begin() + done, run.end(), rest);
      step(rest, filtered + done);
    }
    std::copy_n(filtered, run.size(), run.begin());
  }
}

}  // namespace voxproof::dsp
