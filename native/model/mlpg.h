#pragma once

#include "core/span.h"

namespace voxproof::model {

// W y: each frame followed by its delta, (next - previous) / 2. The first and last frames stand in for what is beyond.
void AppendMlpgDeltas(ConstMatrix frames, MutableMatrix output);

// Maximum-likelihood parameter generation: y = (W^T P W)^-1 W^T P m. `means` and `precisions` are T x 2D; y is T x D.
void Mlpg(ConstMatrix means, ConstMatrix precisions, MutableMatrix trajectory);

}  // namespace voxproof::model
