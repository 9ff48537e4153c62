#pragma once

#include "core/span.h"

namespace voxproof::model {

// Scales each row to length 1, and gives the lengths that they had. A row of zeros stays one.
void NormaliseRows(MutableMatrix frames, Span<float> lengths);

}  // namespace voxproof::model
