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

struct ContextOptions {
  float floor;      // Added to every power, as a share of the geometric mean over bands of the mean power of `frames`.
  float kept_mean;  // The share of the mean spectrum's shape that stays in.
};

// With y = log(power + the floor), `spectrum` is the mean of y over `frames`, and
//   centre[b] = spectrum[b] - kept_mean * (spectrum[b] - the mean of spectrum),
//   contexts(i, k * bands + b) = sum over j of kernels(k, j) * (y(frames[i] + j - reach, b) - centre[b]),
// where the kernels are 2 * reach + 1 wide. The first and last rows repeat past the ends.
void BandContexts(ConstMatrix bands, Span<const std::int32_t> frames, ConstMatrix kernels, ContextOptions options,
                  Span<float> spectrum, MutableMatrix contexts);

}  // namespace voxproof::dsp
