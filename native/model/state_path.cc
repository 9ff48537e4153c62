#include "model/state_path.h"

#include <cmath>

#include "simd/buffer.h"

namespace voxproof::model {
namespace {

using simd::kLanes;
using simd::Vec;

constexpr int kMaxStep = 3;

// The best of places 0 to `last`, the first of equals. A NaN never wins, so the result is always in range.
template <typename Score>
int ArgMax(int last, Score score) {
  int best = 0;
  for (int place = 1; place <= last; ++place) {
    if (score(place) > score(best)) best = place;
  }
  return best;
}

}  // namespace

void BestStatePath(ConstMatrix gains, PathPenalties penalties, Span<std::int32_t> path) {
  // Each row of totals follows a vector of -infinity, which stands for the states before the first.
  const std::size_t stride = simd::VectorsFor(gains.cols) + 1;
  simd::Buffer table(stride * gains.rows);
  const auto totals = [&](int frame) { return table.floats() + (frame * stride + 1) * kLanes; };
  const auto step_penalty = [&](int step) { return penalties.step * static_cast<float>(std::abs(step - 1)); };

  for (int frame = 0; frame < gains.rows; ++frame) {
    table[frame * stride] = simd::Broadcast(-INFINITY);
    for (int state = 0; state < gains.cols; state += kLanes) {
      Vec best = frame == 0 ? simd::ToFloat(simd::LaneIndices() + state) * -penalties.end : table[0];
      for (int step = 0; frame > 0 && step <= kMaxStep; ++step) {
        best = simd::Max(best, simd::Load(totals(frame - 1) + state - step) - step_penalty(step));
      }
      const Vec gain = simd::LoadFirst(gains.row(frame) + state, std::min(kLanes, gains.cols - state));
      simd::Store(best + gain, totals(frame) + state);
    }
  }

  int state = ArgMax(gains.cols - 1,
                     [&](int last) { return totals(gains.rows - 1)[last] + penalties.end * static_cast<float>(last); });
  for (int frame = gains.rows - 1; frame > 0; --frame) {
    path[frame] = state;
    state -= ArgMax(std::min(kMaxStep, state),
                    [&](int step) { return totals(frame - 1)[state - step] - step_penalty(step); });
  }
  path[0] = state;
}

}  // namespace voxproof::model
