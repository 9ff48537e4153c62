#pragma once

#include "model/block.h"

namespace voxproof::model {

// frame * weights + bias, with the lanes across the outputs, so that the frames may come from anywhere.
class AffineMap {
 public:
  AffineMap(int inputs, int outputs) : inputs_(inputs), outputs_(outputs), panels_(BlocksFor(outputs) * (inputs + 1)) {}

  // `weights` is inputs x outputs; `bias` has as many values as there are outputs.
  void Set(const float* weights, const float* bias) {
    for (int block = 0; block < BlocksFor(outputs_); ++block) {
      Block* panel = &panels_[block * (inputs_ + 1)];
      for (int i = 0; i < inputs_; ++i) panel[i] = LoadBlock(weights + i * outputs_, outputs_, block);
      panel[inputs_] = LoadBlock(bias, outputs_, block);
    }
  }

  // For each n < count and each block of outputs: emit(n, block, those outputs for the values at frame(n)).
  template <typename Frame, typename Emit>
  VOXPROOF_INLINE void Apply(int count, const Frame& frame, const Emit& emit) const {
    const int inputs = inputs_;
    for (int block = 0; block < BlocksFor(outputs_); ++block) {
      const Block* panel = &panels_[block * (inputs + 1)];
      SumTerms(
          0, count, inputs, [&](int n, int i) { return panel[i] * frame(n)[i]; },
          [&](int n, Block sum) VOXPROOF_INLINE_LAMBDA { emit(n, block, sum + panel[inputs]); });
    }
  }

 private:
  int inputs_;
  int outputs_;
  Scratch<Block> panels_;
};

}  // namespace voxproof::model
