#pragma once

#include <vector>

#include "model/cholesky.h"
#include "model/densities.h"
#include "model/whitening.h"

namespace voxproof::model {

class FullDensities final : public Densities {
 public:
  explicit FullDensities(const Gmm& gmm);
  explicit FullDensities(const Whitening& borrowed);

  void Evaluate(const FrameBlock& frames, Block* terms, int stride) const override;

 private:
  Scratch<float> storage_;
  Whitening whitening_;
};

// Fills the rows of `whitening` from `first_gaussian` with one group of lanes: their means and LaneCholesky::Inverse.
void StoreWhitening(Span<const float> weights, const Vec* means, const std::vector<Vec>& inverse, int first_gaussian,
                    const MutableWhitening& whitening);

}  // namespace voxproof::model
