#pragma once

#include "core/span.h"

namespace voxproof::model {

// K full-covariance Gaussians over D dimensions: ln(weight N(x)) = constant - |matrix x + offset|^2 / 2.
template <typename T>
struct WhiteningSpan {
  Span<T> constants;       // K
  MatrixSpan<T> offsets;   // K x D
  MatrixSpan<T> matrices;  // K x D^2, each lower triangular

  operator WhiteningSpan<const T>() const { return {constants, offsets, matrices}; }
};

using Whitening = WhiteningSpan<const float>;
using MutableWhitening = WhiteningSpan<float>;

}  // namespace voxproof::model
