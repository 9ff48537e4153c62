#pragma once

#include <cstdint>

#include "core/span.h"

// Measures of single glottal cycles in 8 kHz speech, which is zero beyond its ends. Places and periods are in samples.
namespace voxproof::vocoder {

inline constexpr int kShortestCycle = 16;
inline constexpr int kLongestCycle = 128;
inline constexpr int kCycleHarmonics = 24;
inline constexpr int kCycleFeatures = 8 * kCycleHarmonics + 22;
inline constexpr int kBends = 7;
inline constexpr int kBendFeatures = 3 * kBends;

// The period around each centre, and the normalised autocorrelation at it: 1 for a perfectly periodic sound.
// Each place is judged alone, which is rougher than a pitch track and far cheaper.
void FindPeriods(Span<const float> samples, Span<const std::int32_t> centres, Span<float> periods,
                 Span<float> periodicities);

// A row of kCycleFeatures for the five cycles around each centre. Level and polarity do not change it.
void DescribeCycles(Span<const float> samples, Span<const std::int32_t> centres, Span<const float> periods,
                    MutableMatrix features);

// A bend is the second difference, from one harmonic to the next, of the complex logarithm of the spectrum at a centre.
// A row holds the cosine and sine of its phase, and its amplitude, for each of the lowest kBends. Level, polarity and
// delay do not change it, and the smooth response of a microphone hardly does.
void MeasureBends(Span<const float> samples, Span<const std::int32_t> centres, Span<const float> periods,
                  MutableMatrix bends);

}  // namespace voxproof::vocoder
