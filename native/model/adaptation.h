#pragma once

#include "model/gmm.h"

namespace voxproof::model {

// Baum-Welch statistics: each Gaussian's sum of posteriors (K), and of posterior * frame (K x D).
void GmmStatistics(const Gmm& gmm, ConstMatrix frames, Span<float> counts, MutableMatrix sums);

// mean = (sum + relevance * prior) / (count + relevance), or the prior where that divides by zero.
void MapMeans(ConstMatrix prior, Span<const float> counts, ConstMatrix sums, double relevance, MutableMatrix means);

}  // namespace voxproof::model
