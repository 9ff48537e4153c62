#pragma once

#include <cstdint>

#include "model/ratio_scorer.h"

namespace voxproof::model {

// Frames choose different Gaussians, so here the lanes hold dimensions, and each term is one short dot product.
class TopScorer final : public RatioScorer {
 public:
  TopScorer(const Gmm& ubm, const DiagonalDensities& densities, ConstMatrix frames, int top_gaussians);

 private:
  void Choose(const Block* densities, int block, Block* keys);
  void Evaluate(int block, Block* terms) const override;

  Scratch<Vec> frames_;            // Laid out as lines() is, with a 1 that meets the intercept.
  Scratch<std::uint32_t> chosen_;  // Where each chosen line starts in lines_: by block, rank and frame.
};

}  // namespace voxproof::model
