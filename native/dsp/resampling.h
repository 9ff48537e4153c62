#pragma once

#include "core/span.h"

namespace voxproof::dsp {

// Both interpolate with a Kaiser-windowed sinc and add no delay. Beyond its ends the signal is taken to rest at its
// mean, so that a DC offset makes no click.

// Flat up to 90% of the lower rate's Nyquist frequency, and about 100 dB down from that frequency on.
void Resample(Span<const float> samples, int from_rate, int to_rate, Span<float> output);

// output[n] = the signal at time n * factor. The filter's edge is centred on the Nyquist frequency, so that a factor
// near 1 keeps the whole band.
void ChangeSpeed(Span<const float> samples, double factor, Span<float> output);

}  // namespace voxproof::dsp
