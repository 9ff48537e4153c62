#pragma once

#include <vector>

#include "model/densities.h"

namespace voxproof::model {

// ln N = constant - sum of (x * scale + offset)^2, with scale = 1 / sqrt(2 variance) and offset = -mean * scale.
// That is two multiply-adds, as the expanded square is, but it does not cancel on features far from zero.
class DiagonalDensities final : public Densities {
 public:
  explicit DiagonalDensities(const Gmm& gmm);

  void Evaluate(const FrameBlock& frames, Block* terms, int stride) const override;

  // Zero past the last dimension.
  const Vec* scales(int gaussian) const { return &scales_[gaussian * vectors_]; }

 private:
  int dimensions_;
  int vectors_;
  Scratch<Vec> scales_;
  Scratch<Vec> offsets_;
  std::vector<float> constants_;
};

}  // namespace voxproof::model
