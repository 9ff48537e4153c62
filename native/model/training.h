#pragma once

#include <cstdint>

#include "model/gmm.h"

namespace voxproof::model {

struct Regularisation {
  // A share of each dimension's variance over all frames: the least that a diagonal Gaussian may have, and what is
  // added to the diagonal of a full one.
  double variance_floor;
  // Each covariance is averaged with the pooled within-Gaussian covariance, which counts as this many frames.
  double shrinkage;
};

// A k-means start, then `iterations` of EM.
void TrainGmm(ConstMatrix frames, int iterations, std::uint32_t seed, Regularisation regularisation,
              const MutableGmm& gmm);

// One EM iteration; `refined` may be `gmm` itself. Returns the mean log-likelihood of a frame before it.
double RefineGmm(const Gmm& gmm, ConstMatrix frames, Regularisation regularisation, const MutableGmm& refined);

}  // namespace voxproof::model
