#include "model/gmm.h"

#include "model/densities.h"
#include "model/overflow.h"

namespace voxproof::model {

void FrameLogLikelihoods(const Gmm& gmm, ConstMatrix frames, Span<float> log_likelihoods) {
  const auto densities = MakeDensities(gmm);
  const Scratch<Block> terms(gmm.gaussians());
  FrameBlock lanes(frames.cols);
  for (int block = 0; block < BlocksFor(frames.rows); ++block) {
    lanes.Load(frames, block);
    densities->Evaluate(lanes, terms.data(), 1);
    StoreBlock(LogSumExp(terms.data(), gmm.gaussians()), log_likelihoods.data(), frames.rows, block);
  }
  ExpectNoOverflow(log_likelihoods);
}

}  // namespace voxproof::model
