#pragma once

#include <cstdint>
#include <vector>

#include "core/span.h"

namespace voxproof::model {

// Fills `centres` by k-means++ and Lloyd's iterations, and returns each frame's nearest centre.
// With fewer distinct frames than centres, some centres repeat and label no frame.
std::vector<std::int32_t> KMeans(ConstMatrix frames, std::uint32_t seed, MutableMatrix centres);

}  // namespace voxproof::model
