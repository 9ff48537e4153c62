#pragma once

#include <memory>

#include "model/block.h"
#include "model/gmm.h"
#include "simd/math.h"

namespace voxproof::model {

inline constexpr float kLogTwoPi = 1.8378770664F;

// A mixture in the form that is quickest to evaluate.
class Densities {
 public:
  explicit Densities(int gaussians) : gaussians_(gaussians) {}
  virtual ~Densities() = default;

  int gaussians() const { return gaussians_; }

  // terms[k * stride] = ln(weight k) + ln N(frame; Gaussian k)
  virtual void Evaluate(const FrameBlock& frames, Block* terms, int stride) const = 0;

 private:
  int gaussians_;
};

std::unique_ptr<Densities> MakeDensities(const Gmm& gmm);

VOXPROOF_INLINE Block Exp(Block x) { return {simd::Exp(x.low), simd::Exp(x.high)}; }
VOXPROOF_INLINE Block Log(Block x) { return {simd::Log(x.low), simd::Log(x.high)}; }

// The largest of terms[0], terms[stride], ... in each lane.
Block Largest(const Block* terms, int count, int stride);

// ln(e^terms[0] + e^terms[1] + ...) in each lane.
Block LogSumExp(const Block* terms, int count);

}  // namespace voxproof::model
