#include <cmath>

#include "dsp/butterfly.h"
#include "simd/angle.h"
#include "simd/shuffle.h"
#include "simd/trigonometry.h"
#include "vocoder/cycle_spectrum.h"
#include "vocoder/cycles.h"

namespace voxproof::vocoder {
namespace {

using dsp::Complex;
using simd::kLanes;
using simd::Vec;

constexpr int kCycles = 5;
constexpr int kSteps = kCycles - 1;
constexpr int kMiddle = kCycles / 2;
constexpr int kPulsePlaces = 48;
constexpr int kLowHarmonics = 8;
constexpr auto kTurn = static_cast<float>(2 * simd::kPi);

using Cycles = std::array<CycleSpectrum, kCycles>;
using PerStep = std::array<Vec, kSteps>;

VOXPROOF_INLINE Complex Phasor(Vec turns) {
  const auto [cosine, sine] = simd::OfTurns(turns);
  return {cosine, sine};
}

struct Pulse {
  Vec delay;      // in periods, from -1/2 to 1/2
  Vec coherence;  // 1 if all the harmonics peak together
};

// Where the harmonics, at equal amplitudes and with their excess phases, add up to most.
Pulse FindPulse(const CycleSpectrum& cycle, const PerHarmonic& in_band) {
  static const auto twiddles = [] {
    std::array<dsp::Twiddle, kPulsePlaces> table{};
    for (int i = 0; i < kPulsePlaces; ++i) {
      table[i] = {std::cos(kTurn * i / kPulsePlaces), std::sin(kTurn * i / kPulsePlaces)};
    }
    return table;
  }();
  Complex phasors[kCycleHarmonics];
  Vec count{};
  for (int k = 0; k < kCycleHarmonics; ++k) {
    const Complex phasor = Phasor(cycle.excess_phase[k]);
    phasors[k] = {phasor.re * in_band[k], phasor.im * in_band[k]};
    count += in_band[k];
  }
  Vec best{};
  Vec delay{};
  for (int place = 0; place < kPulsePlaces; ++place) {
    Complex sum{};
    for (int k = 0; k < kCycleHarmonics; ++k) sum = sum + phasors[k] * twiddles[place * k % kPulsePlaces];
    const Vec power = dsp::Norm(sum);
    delay = power > best ? simd::Broadcast(static_cast<float>(place) / kPulsePlaces) : delay;
    best = simd::Max(power, best);
  }
  return {simd::Wrap(delay), simd::Sqrt(best) / count};
}

// What changes from each cycle to the next, in nepers and radians, once a common gain and delay are taken out.
struct Changes {
  PerStep gain;
  PerStep delay;  // at the first harmonic
  std::array<PerStep, kCycleHarmonics> amplitude;
  std::array<PerStep, kCycleHarmonics> phase;
  std::array<PerStep, kCycleHarmonics> excess_phase;
};

// The slope, in turns a harmonic, of the phase that `after` has gained. Each harmonic is unwrapped by those below it.
Vec PhaseSlope(const PerHarmonic& before, const PerHarmonic& after, const PerHarmonic& weights) {
  Vec slope{};
  Vec total = simd::Broadcast(1e-10F);
  for (int k = 0; k < kCycleHarmonics; ++k) {
    const float number = k + 1;
    total += weights[k] * (number * number);
    slope += simd::Wrap(after[k] - before[k] - slope * number) * (weights[k] * number / total);
  }
  return slope;
}

Changes ChangesOf(const Cycles& cycles, const PerHarmonic& weights) {
  Changes changes;
  for (int step = 0; step < kSteps; ++step) {
    const CycleSpectrum& before = cycles[step];
    const CycleSpectrum& after = cycles[step + 1];
    Vec gain{};
    for (int k = 0; k < kCycleHarmonics; ++k) gain += weights[k] * (after.log_amplitude[k] - before.log_amplitude[k]);
    const Vec slope = PhaseSlope(before.phase, after.phase, weights);
    const Vec excess_slope = PhaseSlope(before.excess_phase, after.excess_phase, weights);
    changes.gain[step] = gain;
    changes.delay[step] = kTurn * slope;
    for (int k = 0; k < kCycleHarmonics; ++k) {
      const float number = k + 1;
      changes.amplitude[k][step] = after.log_amplitude[k] - before.log_amplitude[k] - gain;
      changes.phase[k][step] = kTurn * simd::Wrap(after.phase[k] - before.phase[k] - slope * number);
      changes.excess_phase[k][step] =
          kTurn * simd::Wrap(after.excess_phase[k] - before.excess_phase[k] - excess_slope * number);
    }
  }
  return changes;
}

// The logarithm of the changes' energy, and of their differences' energy.
VOXPROOF_INLINE Vec Movement(const PerStep& changes) {
  Vec sum = simd::Broadcast(1e-5F);
  for (const Vec change : changes) sum += change * change;
  return simd::Log(sum);
}

VOXPROOF_INLINE Vec Roughness(const PerStep& changes) {
  PerStep differences{};
  for (int step = 1; step < kSteps; ++step) differences[step] = changes[step] - changes[step - 1];
  return Movement(differences);
}

void Describe(const CyclePlaces& places, Vec* features) {
  const PerHarmonic& in_band = places.in_band;
  const Pulse pulse = FindPulse(places.SpectrumAt(Vec{}), in_band);
  Cycles cycles;
  for (int i = 0; i < kCycles; ++i) {
    cycles[i] = places.SpectrumAt((pulse.delay + static_cast<float>(i - kMiddle)) * places.period);
  }

  PerHarmonic levels{};
  PerHarmonic weights;
  Vec total{};
  for (int k = 0; k < kCycleHarmonics; ++k) {
    for (const CycleSpectrum& cycle : cycles) levels[k] += cycle.log_amplitude[k] * (1.0F / kCycles);
    total += weights[k] = in_band[k] * simd::Exp(levels[k]);
  }
  for (Vec& weight : weights) weight /= total;
  const Changes changes = ChangesOf(cycles, weights);

  for (int k = 0; k < kCycleHarmonics; ++k) {
    // Each harmonic's excess phase against the one below. The first has none below, and doubling it removes polarity.
    Complex bend{};
    for (const CycleSpectrum& cycle : cycles) {
      bend = bend + Phasor(cycle.excess_phase[k] - (k > 0 ? cycle.excess_phase[k - 1] : -cycle.excess_phase[0]));
    }
    for (const Vec feature : {levels[k] - levels[std::max(k - 1, 0)], bend.re, bend.im, Movement(changes.amplitude[k]),
                              Roughness(changes.amplitude[k]), Movement(changes.phase[k]), Roughness(changes.phase[k]),
                              Movement(changes.excess_phase[k])}) {
      *features++ = feature * in_band[k];
    }
  }

  // The low harmonics carry the shape of the glottal pulse, which is turned the right way up.
  Complex shape[kLowHarmonics];
  Vec upright{};
  for (int k = 0; k < kLowHarmonics; ++k) {
    shape[k] = Phasor(cycles[kMiddle].excess_phase[k]);
    upright += shape[k].re * in_band[k];
  }
  for (int k = 0; k < kLowHarmonics; ++k) {
    const Vec sign = upright < 0 ? -in_band[k] : in_band[k];
    *features++ = shape[k].re * sign;
    *features++ = shape[k].im * sign;
  }
  for (const Vec feature : {simd::Log(places.period), pulse.coherence, Movement(changes.gain), Roughness(changes.gain),
                            Movement(changes.delay), Roughness(changes.delay)}) {
    *features++ = feature;
  }
}

}  // namespace

void DescribeCycles(Span<const float> samples, Span<const std::int32_t> centres, Span<const float> periods,
                    MutableMatrix features) {
  const int count = centres.size();
  for (int first = 0; first < count; first += kLanes) {
    Vec columns[kCycleFeatures];
    Describe({samples, centres, periods, first}, columns);
    simd::LanesToRows(columns, features, first);
  }
}

}  // namespace voxproof::vocoder
