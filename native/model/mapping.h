#pragma once

#include "model/gmm.h"
#include "model/whitening.h"

namespace voxproof::model {

// A joint GMM over [x, y], with D dimensions in each half, as K regressions of y on x:
//   E[y | x, k] = mean_y + C_yx C_xx^-1 (x - mean_x) = x * slope + intercept
template <typename T>
struct MappingSpan {
  WhiteningSpan<T> source;   // The mixture over x alone.
  MatrixSpan<T> slopes;      // K x D^2, each with a row for each dimension of x
  MatrixSpan<T> intercepts;  // K x D
  MatrixSpan<T> precisions;  // K x D: 1 / Var[y | x, k]
};

using Mapping = MappingSpan<const float>;
using MutableMapping = MappingSpan<float>;

// x is the first half of the dimensions, or with `reverse` the second.
void PrepareMapping(const Gmm& joint, bool reverse, const MutableMapping& mapping);

// The sum over k of P(k | x) E[y | x, k].
void ConvertFrames(const Mapping& mapping, ConstMatrix frames, MutableMatrix converted);

// For parameter generation: precision = the sum of P(k | x) precision_k, and mean = the average of E[y | x, k] that
// those terms weigh.
void ConditionalFrames(const Mapping& mapping, ConstMatrix frames, MutableMatrix means, MutableMatrix precisions);

}  // namespace voxproof::model
