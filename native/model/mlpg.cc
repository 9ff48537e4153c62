#include "model/mlpg.h"

#include <vector>

#include "model/block.h"
#include "model/overflow.h"

namespace voxproof::model {
namespace {

// One row of a symmetric system with two diagonals above the main one, a dimension a lane.
struct Equation {
  Block diagonal;
  Block above[2];
  Block right;
};

// Solves for one block of dimensions. The unknown is y less the static means, so that an offset costs no precision.
void GenerateBlock(ConstMatrix means, ConstMatrix precisions, int block, MutableMatrix trajectory) {
  const int frames = trajectory.rows;
  const int size = trajectory.cols;
  const auto statics = [&](ConstMatrix matrix, int t) { return LoadBlock(matrix.row(t), size, block); };
  const auto deltas = [&](ConstMatrix matrix, int t) { return LoadBlock(matrix.row(t) + size, size, block); };

  std::vector<Equation> system(frames + 2);
  for (int t = 0; t < frames; ++t) {
    system[t].diagonal = system[t].diagonal + statics(precisions, t);
    const int previous = std::max(t - 1, 0);
    const int next = std::min(t + 1, frames - 1);
    if (previous == next) continue;
    const Block stiffness = deltas(precisions, t) * 0.25F;
    const Block pull = stiffness * (deltas(means, t) * 2.0F - (statics(means, next) - statics(means, previous)));
    system[previous].diagonal = system[previous].diagonal + stiffness;
    system[next].diagonal = system[next].diagonal + stiffness;
    system[previous].above[next - previous - 1] = system[previous].above[next - previous - 1] - stiffness;
    system[previous].right = system[previous].right - pull;
    system[next].right = system[next].right + pull;
  }

  for (int t = 0; t < frames; ++t) {
    Equation& row = system[t];
    // A pivot is never below the static precision, except by rounding.
    const Block inverse = Fill(1) / Max(row.diagonal, statics(precisions, t));
    const Equation scaled{Fill(1), {row.above[0] * inverse, row.above[1] * inverse}, row.right * inverse};
    system[t + 1].above[0] = system[t + 1].above[0] - row.above[0] * scaled.above[1];
    for (int i = 0; i < 2; ++i) {
      Equation& later = system[t + 1 + i];
      later.diagonal = later.diagonal - row.above[i] * scaled.above[i];
      later.right = later.right - row.above[i] * scaled.right;
    }
    row = scaled;
  }

  for (int t = frames - 1; t >= 0; --t) {
    Equation& row = system[t];
    row.right = row.right - row.above[1] * system[t + 2].right - row.above[0] * system[t + 1].right;
    StoreBlock(statics(means, t) + row.right, trajectory.row(t), size, block);
  }
}

}  // namespace

void AppendMlpgDeltas(ConstMatrix frames, MutableMatrix output) {
  for (int t = 0; t < frames.rows; ++t) {
    const float* previous = frames.row(std::max(t - 1, 0));
    const float* next = frames.row(std::min(t + 1, frames.rows - 1));
    for (int block = 0; block < BlocksFor(frames.cols); ++block) {
      const auto load = [&](const float* row) { return LoadBlock(row, frames.cols, block); };
      StoreBlock(load(frames.row(t)), output.row(t), frames.cols, block);
      StoreBlock(load(next) * 0.5F - load(previous) * 0.5F, output.row(t) + frames.cols, frames.cols, block);
    }
  }
}

void Mlpg(ConstMatrix means, ConstMatrix precisions, MutableMatrix trajectory) {
  for (int block = 0; block < BlocksFor(trajectory.cols); ++block) GenerateBlock(means, precisions, block, trajectory);
  ExpectNoOverflow(trajectory.values());
}

}  // namespace voxproof::model
