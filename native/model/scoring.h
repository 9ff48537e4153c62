#pragma once

#include <cstdint>
#include <vector>

#include "model/gmm.h"

namespace voxproof::model {

// The means of each state, in order; weights and variances are the UBM's. A path starts in the first state, ends in
// the last, and stays or moves on by one at no cost. With fewer frames than states, the frames are spread evenly.
// A MAP-adapted GMM is an HMM with one state.
using Hmm = std::vector<ConstMatrix>;

// For each HMM, (the best path's log-likelihood - the UBM's) / the number of frames.
void ScoreHmms(const Gmm& ubm, const std::vector<Hmm>& hmms, ConstMatrix frames, int top_gaussians,
               Span<double> scores);

// Fills `states` with the best path, and returns its score.
double AlignHmm(const Gmm& ubm, const Hmm& hmm, ConstMatrix frames, int top_gaussians, Span<std::int32_t> states);

}  // namespace voxproof::model
