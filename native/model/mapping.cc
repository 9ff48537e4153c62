#include "model/mapping.h"

#include "model/affine_map.h"
#include "model/full_densities.h"
#include "model/members.h"
#include "model/overflow.h"

namespace voxproof::model {
namespace {

// With the joint covariance factored as [L_xx 0; L_yx L_yy], the slope is L_yx L_xx^-1, and Var[y | x] is L_yy L_yy^T.
void PrepareGroup(const Gmm& joint, bool reverse, int first_gaussian, const MutableMapping& mapping) {
  const int size = joint.dimensions() / 2;
  std::vector<Vec> means(joint.dimensions());
  simd::RowsToLanes(joint.means, first_gaussian, means.data());
  const Vec* source_means = &means[reverse ? size : 0];
  const Vec* target_means = &means[reverse ? 0 : size];
  const LaneCholesky cholesky(joint, first_gaussian, reverse ? size : 0);
  const std::vector<Vec> inverse = cholesky.Inverse(size);
  StoreWhitening(joint.weights, source_means, inverse, first_gaussian, mapping.source);

  std::vector<Vec> slopes(size * size);
  std::vector<Vec> intercepts(target_means, target_means + size);
  std::vector<Vec> precisions(size);
  for (int y = 0; y < size; ++y) {
    const Vec* factor = cholesky.factor(size + y);
    for (int x = 0; x < size; ++x) {
      Vec slope{};
      for (int i = x; i < size; ++i) slope += factor[i] * inverse[i * size + x];
      slopes[x * size + y] = slope;
      intercepts[y] -= slope * source_means[x];
    }
    Vec variance{};
    for (int i = size; i <= size + y; ++i) variance += factor[i] * factor[i];
    precisions[y] = 1.0F / variance;
  }
  simd::LanesToRows(slopes.data(), mapping.slopes, first_gaussian);
  simd::LanesToRows(intercepts.data(), mapping.intercepts, first_gaussian);
  simd::LanesToRows(precisions.data(), mapping.precisions, first_gaussian);
}

// A sum for each frame, padded to whole blocks.
class FrameSums {
 public:
  explicit FrameSums(ConstMatrix frames) : blocks_(BlocksFor(frames.cols)), sums_(frames.rows * blocks_) {}

  Block& at(int row, int block) { return sums_[row * blocks_ + block]; }

  void Store(MutableMatrix output) {
    for (int row = 0; row < output.rows; ++row) {
      for (int block = 0; block < blocks_; ++block) StoreBlock(at(row, block), output.row(row), output.cols, block);
    }
    ExpectNoOverflow(output.values());
  }

 private:
  int blocks_;
  std::vector<Block> sums_;
};

// emit(gaussian, row, block, posterior, that block of E[y | x, gaussian]) wherever the posterior is not negligible.
template <typename Emit>
void Regress(const Mapping& mapping, ConstMatrix frames, const Emit& emit) {
  AffineMap regression(frames.cols, frames.cols);
  VisitPosteriors(FullDensities(mapping.source), frames, [&](Members members) {
    regression.Set(mapping.slopes.row(members.gaussian), mapping.intercepts.row(members.gaussian));
    regression.Apply(
        members.count, [=](int n) { return frames.row(members.rows[n]); },
        [&](int n, int block, Block mean) { emit(members.gaussian, members.rows[n], block, members.shares[n], mean); });
  });
}

}  // namespace

void PrepareMapping(const Gmm& joint, bool reverse, const MutableMapping& mapping) {
  for (int first = 0; first < joint.gaussians(); first += kLanes) PrepareGroup(joint, reverse, first, mapping);
  ExpectNoOverflow(mapping.source.constants);
  for (const ConstMatrix part :
       {mapping.source.offsets, mapping.source.matrices, mapping.slopes, mapping.intercepts, mapping.precisions}) {
    ExpectNoOverflow(part.values());
  }
}

void ConvertFrames(const Mapping& mapping, ConstMatrix frames, MutableMatrix converted) {
  FrameSums sums(frames);
  Regress(mapping, frames, [&](int /*gaussian*/, int row, int block, float posterior, Block mean) {
    sums.at(row, block) = sums.at(row, block) + mean * posterior;
  });
  sums.Store(converted);
}

void ConditionalFrames(const Mapping& mapping, ConstMatrix frames, MutableMatrix means, MutableMatrix precisions) {
  FrameSums weighted_means(frames);
  FrameSums weights(frames);
  Regress(mapping, frames, [&](int gaussian, int row, int block, float posterior, Block mean) {
    const Block weight = LoadBlock(mapping.precisions.row(gaussian), frames.cols, block) * posterior;
    weighted_means.at(row, block) = weighted_means.at(row, block) + mean * weight;
    weights.at(row, block) = weights.at(row, block) + weight;
  });
  for (int row = 0; row < frames.rows; ++row) {
    for (int block = 0; block < BlocksFor(frames.cols); ++block) {
      weighted_means.at(row, block) = weighted_means.at(row, block) / weights.at(row, block);
    }
  }
  weighted_means.Store(means);
  weights.Store(precisions);
}

}  // namespace voxproof::model
