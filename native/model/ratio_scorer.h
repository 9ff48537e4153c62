#pragma once

#include <memory>

#include "model/diagonal_densities.h"

namespace voxproof::model {

// Scores some frames against models that differ from a diagonal UBM only in their means. With shift = mean - UBM mean,
//   ln N(x; model) = ln N(x; UBM) + slope . x + intercept,
//   slope = shift / variance,  intercept = -slope . (UBM mean + shift / 2),
// so the quadratic term is the UBM's, and is computed once for all models.
class RatioScorer {
 public:
  // Each frame is scored on its `top_gaussians` best Gaussians under the UBM, in the model and the UBM alike.
  static std::unique_ptr<RatioScorer> Make(const Gmm& ubm, const DiagonalDensities& densities, ConstMatrix frames,
                                           int top_gaussians);
  virtual ~RatioScorer() = default;

  // ratios[t] = ln p(frame t | means) - ln p(frame t | UBM)
  void Score(ConstMatrix means, float* ratios);

 protected:
  RatioScorer(const Gmm& ubm, const DiagonalDensities& densities, ConstMatrix frames, int terms_per_frame);

  // Fills terms with one block's weighted log-densities under the current model, less the UBM's log-likelihood.
  virtual void Evaluate(int block, Block* terms) const = 0;

  // A Gaussian a row: the slope, the intercept, then zeros up to a whole vector.
  ConstMatrix lines() const {
    return {reinterpret_cast<const float*>(lines_.data()), ubm_.gaussians(), vectors_ * kLanes};
  }

  Gmm ubm_;
  int frame_count_;
  int terms_per_frame_;
  int vectors_;
  Scratch<Vec> lines_;
  Scratch<Block> log_posteriors_;  // Under the UBM, by block and then term.

  // Turns one block's entries in log_posteriors_ from weighted log-densities into what the name says.
  void NormaliseBlock(int block);

 private:
  void SetLines(ConstMatrix means);

  const DiagonalDensities& densities_;
  Scratch<Block> terms_;
};

}  // namespace voxproof::model
