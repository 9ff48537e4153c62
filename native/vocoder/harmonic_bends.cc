#include "simd/shuffle.h"
#include "simd/trigonometry.h"
#include "vocoder/cycle_spectrum.h"
#include "vocoder/cycles.h"

namespace voxproof::vocoder {
namespace {

constexpr float kMaxAmplitudeBend = 4;

simd::Vec BendAt(const PerHarmonic& values, int k) { return values[k] - 2.0F * values[k + 1] + values[k + 2]; }

}  // namespace

void MeasureBends(Span<const float> samples, Span<const std::int32_t> centres, Span<const float> periods,
                  MutableMatrix bends) {
  for (int first = 0; first < bends.rows; first += simd::kLanes) {
    const CyclePlaces places(samples, centres, periods, first);
    const CycleSpectrum cycle = places.SpectrumAt(simd::Vec{});
    simd::Vec columns[kBendFeatures];
    simd::Vec* column = columns;
    for (int k = 0; k < kBends; ++k) {
      const auto [cosine, sine] = simd::OfTurns(BendAt(cycle.phase, k));
      const simd::Vec amplitude = simd::Clamp(BendAt(cycle.log_amplitude, k), -kMaxAmplitudeBend, kMaxAmplitudeBend);
      for (const simd::Vec value : {cosine, sine, amplitude}) *column++ = value * places.in_band[k + 2];
    }
    simd::LanesToRows(columns, bends, first);
  }
}

}  // namespace voxproof::vocoder
