#include "model/dtw.h"

#include <cmath>

#include "model/distances.h"
#include "model/overflow.h"

// The table is filled in strips of kBlockSize rows, a row a lane. Each lane runs one column behind the lane before it,
// so the cells of one step lie on an anti-diagonal and depend only on the two steps before.
namespace voxproof::model {
namespace {

using LaneMask =
    std::conditional_t<(kLanes > 8), std::uint32_t, std::conditional_t<(kLanes > 4), std::uint16_t, std::uint8_t>>;

// Where the cells of one step came from, a bit a lane.
struct Moves {
  LaneMask diagonal;
  LaneMask from_above;  // Counts only where the move is not diagonal.
};

struct PreviousLane {
  static constexpr int Source(int lane) { return kLanes - 1 + lane; }
};

VOXPROOF_INLINE LaneMask NotGreater(Block a, Block b) {
  return simd::LaneBits(a.low <= b.low) | simd::LaneBits(a.high <= b.high) << kLanes;
}

// Delays lane i of each vector by i steps, one bit of i at a time. Reads up to kLanes / 2 steps before the first.
template <int Delay = 1>
void Skew(Block* steps, int count) {
  const IntVec delayed = (simd::LaneIndices() & Delay) != 0;
  for (int step = count - 1; step >= 0; --step) {
    const Block& earlier = steps[step - Delay];
    steps[step] = {delayed ? earlier.low : steps[step].low, delayed ? earlier.high : steps[step].high};
  }
  if constexpr (2 * Delay < kLanes) Skew<2 * Delay>(steps, count);
}

// `edge` holds the costs of the row above the strip, and takes those of its last row. Returns the last step's costs.
Block FillStrip(const Block* distances, int steps, float corner, float* edge, Moves* moves) {
  Block costs = Fill(INFINITY);
  Block diagonal = costs;
  diagonal.low[0] = corner;
  for (int step = 0; step < steps; ++step) {
    const Block above{simd::Shuffle<PreviousLane>(simd::Broadcast(edge[step]), costs.low),
                      simd::Shuffle<PreviousLane>(costs.low, costs.high)};
    const Block least = Min(above, Min(diagonal, costs));
    moves[step] = {NotGreater(diagonal, least), NotGreater(above, least)};
    costs = least + distances[step];
    diagonal = above;
    edge[step - (kBlockSize - 1)] = costs.high[kLanes - 1];
  }
  return costs;
}

WarpingPath Backtrack(const Moves* moves, int steps_per_strip, int row, int col) {
  WarpingPath path;
  path.first.reserve(row + col + 1);
  path.second.reserve(row + col + 1);
  while (row >= 0 && col >= 0) {
    path.first.push_back(row);
    path.second.push_back(col);
    const int lane = row % kBlockSize;
    const Moves move = moves[row / kBlockSize * steps_per_strip + col + lane];
    const bool diagonal = (move.diagonal >> lane & 1) != 0;
    const bool from_above = (move.from_above >> lane & 1) != 0;
    row -= diagonal || from_above;
    col -= diagonal || !from_above;
  }
  std::reverse(path.first.begin(), path.first.end());
  std::reverse(path.second.begin(), path.second.end());
  return path;
}

}  // namespace

WarpingPath Dtw(ConstMatrix first, ConstMatrix second, Columns columns) {
  const int strips = BlocksFor(first.rows);
  const int steps_per_strip = second.rows + kBlockSize - 1;
  const Scratch<Moves> moves(strips * steps_per_strip);
  std::vector<Block> padded_distances(kLanes + steps_per_strip, Fill(INFINITY));
  std::vector<float> padded_edge(kBlockSize + steps_per_strip, INFINITY);
  Block* distances = &padded_distances[kLanes];
  FrameBlock lanes(first.cols);

  float cost = 0;
  for (int strip = 0; strip < strips; ++strip) {
    const int last_lane = std::min(kBlockSize, first.rows - strip * kBlockSize) - 1;
    const int steps = second.rows + last_lane;
    lanes.Load(first, strip);
    SquaredDistances(lanes, second, columns, [&](int col, Block squared) {
      distances[col].low = simd::Sqrt(squared.low);
      distances[col + kLanes].high = simd::Sqrt(squared.high);
    });
    Skew(distances, steps);
    const Block costs = FillStrip(distances, steps, strip == 0 ? 0 : INFINITY, &padded_edge[kBlockSize],
                                  &moves[strip * steps_per_strip]);
    cost = (last_lane < kLanes ? costs.low : costs.high)[last_lane % kLanes];
  }
  ExpectNoOverflow(cost);

  WarpingPath path = Backtrack(moves.data(), steps_per_strip, first.rows - 1, second.rows - 1);
  path.cost = cost;
  return path;
}

}  // namespace voxproof::model
