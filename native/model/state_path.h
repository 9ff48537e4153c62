#pragma once

#include <cstdint>

#include "core/span.h"

namespace voxproof::model {

struct PathPenalties {
  float step;  // For each state by which a step differs from moving on by one.
  float end;   // For each state left out before the first frame's or after the last frame's.
};

// Gives each frame a state, from gains (frames x states), so that the gains less the penalties sum to the most.
// From one frame to the next, the state moves on by 0 to 3.
void BestStatePath(ConstMatrix gains, PathPenalties penalties, Span<std::int32_t> path);

}  // namespace voxproof::model
