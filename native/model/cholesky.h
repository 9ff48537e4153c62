#pragma once

#include <vector>

#include "model/block.h"
#include "model/gmm.h"

namespace voxproof::model {

// Factors the covariances of kLanes Gaussians at once, one a lane, as L L^T. Lanes past the last Gaussian are unused.
class LaneCholesky {
 public:
  // The dimensions are taken in the order rotation, rotation + 1, ..., wrapping round.
  LaneCholesky(const Gmm& gmm, int first_gaussian, int rotation);

  // Row `row` of L, up to the diagonal.
  const Vec* factor(int row) const { return &factor_[row * (row + 1) / 2]; }

  // The inverse of L's leading size x size corner, row-major.
  std::vector<Vec> Inverse(int size) const;

 private:
  Scratch<Vec> factor_;
};

}  // namespace voxproof::model
