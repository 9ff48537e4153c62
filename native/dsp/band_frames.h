#pragma once

#include <cstdint>

#include "core/span.h"

// Both routines read the first columns of a log filterbank (frames x filters, natural logarithms of power).
namespace voxproof::dsp {

struct BandActivity {
  Span<float> energy;      // For each frame: its power less the noise, in dB.
  Span<float> over_noise;  // For each frame: the mean over bands of power / noise, in dB.
};

// The noise is the mean of the tenth of the frames with the lowest mean log power, leaving out digital silence.
void MeasureActivity(ConstMatrix bands, int width, const BandActivity& activity);

// With y = log(power + floor * the mean power of `frames`), `spectrum` is the mean of y over `frames`, and
// contexts(i, k * bands + b) = sum over j of kernels(k, j) * (y(frames[i] + j - reach, b) - spectrum[b]),
// where the kernels are 2 * reach + 1 wide. The first and last rows repeat past the ends.
void BandContexts(ConstMatrix bands, Span<const std::int32_t> frames, ConstMatrix kernels, float floor,
                  Span<float> spectrum, MutableMatrix contexts);

}  // namespace voxproof::dsp
