#pragma once

#include <array>

#include "core/span.h"
#include "simd/vector.h"
#include "vocoder/cycles.h"
#include "vocoder/lanes.h"

namespace voxproof::vocoder {

// Index k is harmonic k + 1.
using PerHarmonic = std::array<simd::Vec, kCycleHarmonics>;

// One cycle a lane. Phases are in turns.
struct CycleSpectrum {
  PerHarmonic log_amplitude;
  PerHarmonic phase;
  // Less the phase of the minimum-phase filter with these amplitudes. A vocoder's pulse leaves only its delay here.
  PerHarmonic excess_phase;
};

// One voiced place a lane.
struct CyclePlaces {
  // The places from `first` on. Spare lanes repeat the last.
  CyclePlaces(Span<const float> signal, Span<const std::int32_t> centres, Span<const float> periods, int first);

  // Under a Hann window of two periods, whose centre is `offset` samples (at most a few periods) after the origin.
  CycleSpectrum SpectrumAt(simd::Vec offset) const;

  Span<const float> signal;
  PerLane<int> origins{};
  simd::Vec period{};
  // 1 for the harmonics that a telephone line passes the top of, and 0 for those above.
  PerHarmonic in_band;
};

}  // namespace voxproof::vocoder
