#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "model/densities.h"

namespace voxproof::model {

// Few enough that float32 sums over them stay accurate.
inline constexpr int kMaxMembers = 2048;

// Some of the frames that belong to one Gaussian, and the share of each that does.
struct Members {
  int gaussian;
  int count;
  const std::int32_t* rows;
  const float* shares;
};

using MemberVisitor = std::function<void(const Members&)>;

// Shares each frame among the Gaussians by posterior, without the negligible ones. Returns the total log-likelihood.
double VisitPosteriors(const Densities& densities, ConstMatrix frames, const MemberVisitor& visit);

// Gives each frame wholly to the Gaussian that labels it.
void VisitClusters(const std::vector<std::int32_t>& labels, int gaussians, const MemberVisitor& visit);

}  // namespace voxproof::model
