#pragma once

#include "core/span.h"

namespace voxproof::model {

enum class Covariance { kDiagonal, kFull };

constexpr int CovarianceSize(Covariance kind, int dimensions) {
  return kind == Covariance::kFull ? dimensions * dimensions : dimensions;
}

// K Gaussians in D dimensions, in borrowed memory.
template <typename T>
struct GmmSpan {
  Covariance kind;
  Span<T> weights;            // K
  MatrixSpan<T> means;        // K x D
  MatrixSpan<T> covariances;  // K x CovarianceSize

  int gaussians() const { return means.rows; }
  int dimensions() const { return means.cols; }
  operator GmmSpan<const T>() const { return {kind, weights, means, covariances}; }
};

using Gmm = GmmSpan<const float>;
using MutableGmm = GmmSpan<float>;

// ln p(frame) for each frame.
void FrameLogLikelihoods(const Gmm& gmm, ConstMatrix frames, Span<float> log_likelihoods);

}  // namespace voxproof::model
