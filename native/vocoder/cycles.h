#pragma once

#include <cstdint>

#include "core/span.h"

// Measures of single glottal cycles in 8 kHz speech, which is zero beyond its ends. Places and periods are in samples.
namespace voxproof::vocoder {

inline constexpr int kShortestCycle = 16;
inline constexpr int kLongestCycle = 128;
inline constexpr int kCycleHarmonics = 24;
inline constexpr int kCycleFeatures = 8 * kCycleHarmonics + 22;

// The period around each centre, and the normalised autocorrelation at it: 1 for a perfectly periodic sound.
// Each place is judged alone, which is rougher than a pitch track and far cheaper.
void FindPeriods(Span<const float> samples, Span<const std::int32_t> centres, Span<float> periods,
                 Span<float> periodicities);

// A row of kCycleFeatures for the five cycles around each centre. Level and polarity do not change it.
void DescribeCycles(Span<const float> samples, Span<const std::int32_t> centres, Span<const float> periods,
                    MutableMatrix features);

}  // namespace voxproof::vocoder
