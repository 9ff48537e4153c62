#include "model/weighted_sum.h"

#include "simd/vector.h"

namespace voxproof::model {

void AddWeighted(Span<const float> values, float weight, Span<float> sum) {
  const int length = static_cast<int>(sum.size());
  for (int i = 0; i < length; i += simd::kLanes) {
    const int count = std::min(simd::kLanes, length - i);
    simd::StoreFirst(simd::LoadFirst(&sum[i], count) + weight * simd::LoadFirst(&values[i], count), &sum[i], count);
  }
}

}  // namespace voxproof::model
