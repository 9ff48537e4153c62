#include "model/diagonal_densities.h"

#include <cmath>

namespace voxproof::model {

DiagonalDensities::DiagonalDensities(const Gmm& gmm)
    : Densities(gmm.gaussians()),
      dimensions_(gmm.dimensions()),
      vectors_(simd::VectorsFor(dimensions_)),
      scales_(gaussians() * vectors_),
      offsets_(gaussians() * vectors_),
      constants_(gaussians()) {
  for (int k = 0; k < gaussians(); ++k) {
    Vec log_variances{};
    for (int v = 0; v < vectors_; ++v) {
      const IntVec used = simd::LaneIndices() < LanesUsed(dimensions_, v);
      const Vec variance = used ? LoadVector(gmm.covariances.row(k), dimensions_, v) : 1.0F;
      const Vec scale = used ? simd::Sqrt(0.5F / variance) : 0.0F;
      scales_[k * vectors_ + v] = scale;
      offsets_[k * vectors_ + v] = -LoadVector(gmm.means.row(k), dimensions_, v) * scale;
      log_variances += simd::Log(variance);
    }
    constants_[k] = std::log(gmm.weights[k]) - 0.5F * (dimensions_ * kLogTwoPi + simd::SumOfLanes(log_variances));
  }
}

void DiagonalDensities::Evaluate(const FrameBlock& frames, Block* terms, int stride) const {
  const ConstMatrix scales{reinterpret_cast<const float*>(scales_.data()), gaussians(), vectors_ * kLanes};
  const ConstMatrix offsets{reinterpret_cast<const float*>(offsets_.data()), gaussians(), vectors_ * kLanes};
  const float* constants = constants_.data();
  SumTerms<4>(
      0, gaussians(), dimensions_,
      [&](int k, int d) {
        const Block deviation = frames[d] * scales.row(k)[d] + offsets.row(k)[d];
        return deviation * deviation;
      },
      [&](int k, Block distance) { terms[k * stride] = Fill(constants[k]) - distance; });
}

}  // namespace voxproof::model
