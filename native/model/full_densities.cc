#include "model/full_densities.h"

#include <cmath>

namespace voxproof::model {
namespace {

// |matrix x + offset|^2 for a lower triangular matrix.
Block WhitenedNorm(ConstMatrix matrix, const float* offsets, const FrameBlock& frames) {
  Block norm{};
  ForEachTile<6>(0, matrix.rows, [&](int row, auto height) VOXPROOF_INLINE_LAMBDA {
    constexpr int kHeight = decltype(height)::value;
    Block sums[kHeight];
    VOXPROOF_UNROLL
    for (int i = 0; i < kHeight; ++i) sums[i] = Fill(offsets[row + i]);
    for (int col = 0; col < row; ++col) {
      VOXPROOF_UNROLL
      for (int i = 0; i < kHeight; ++i) sums[i] = sums[i] + frames[col] * matrix.row(row + i)[col];
    }
    VOXPROOF_UNROLL
    for (int j = 0; j < kHeight; ++j) {
      VOXPROOF_UNROLL
      for (int i = j; i < kHeight; ++i) sums[i] = sums[i] + frames[row + j] * matrix.row(row + i)[row + j];
      norm = norm + sums[j] * sums[j];
    }
  });
  return norm;
}

}  // namespace

FullDensities::FullDensities(const Whitening& borrowed)
    : Densities(borrowed.offsets.rows), storage_(0), whitening_(borrowed) {}

FullDensities::FullDensities(const Gmm& gmm)
    : Densities(gmm.gaussians()), storage_(gaussians() * (1 + gmm.dimensions() + gmm.covariances.cols)) {
  const int size = gmm.dimensions();
  const Span<float> constants(storage_.data(), gaussians());
  const MutableMatrix offsets{constants.end(), gaussians(), size};
  const MutableWhitening owned{constants, offsets, {offsets.values().end(), gaussians(), size * size}};
  const Scratch<Vec> means(size);
  for (int first = 0; first < gaussians(); first += kLanes) {
    simd::RowsToLanes(gmm.means, first, means.data());
    StoreWhitening(gmm.weights, means.data(), LaneCholesky(gmm, first, 0).Inverse(size), first, owned);
  }
  whitening_ = owned;
}

void FullDensities::Evaluate(const FrameBlock& frames, Block* terms, int stride) const {
  const int size = whitening_.offsets.cols;
  for (int k = 0; k < gaussians(); ++k) {
    const Block norm = WhitenedNorm({whitening_.matrices.row(k), size, size}, whitening_.offsets.row(k), frames);
    terms[k * stride] = norm * -0.5F + whitening_.constants[k];
  }
}

void StoreWhitening(Span<const float> weights, const Vec* means, const std::vector<Vec>& inverse, int first_gaussian,
                    const MutableWhitening& whitening) {
  const int size = whitening.offsets.cols;
  std::vector<Vec> offsets(size);
  Vec constants = simd::Broadcast(-0.5F * size * kLogTwoPi);
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j <= i; ++j) offsets[i] -= inverse[i * size + j] * means[j];
    constants += simd::Log(inverse[i * size + i]);
  }
  simd::LanesToRows(offsets.data(), whitening.offsets, first_gaussian);
  simd::LanesToRows(inverse.data(), whitening.matrices, first_gaussian);
  for (int k = first_gaussian; k < std::min(first_gaussian + kLanes, whitening.offsets.rows); ++k) {
    whitening.constants[k] = constants[k - first_gaussian] + std::log(weights[k]);
  }
}

}  // namespace voxproof::model
