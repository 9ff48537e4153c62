#include "model/cholesky.h"

namespace voxproof::model {
namespace {

// Rounding leaves this share of a variance unexplained even where earlier dimensions determine it fully.
constexpr float kSmallestPivot = 1e-5F;

Vec Dot(const Vec* a, const Vec* b, int count) {
  Vec sums[4] = {};
  int i = 0;
  for (; i + 4 <= count; i += 4) {
    for (int j = 0; j < 4; ++j) sums[j] += a[i + j] * b[i + j];
  }
  for (; i < count; ++i) sums[0] += a[i] * b[i];
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

}  // namespace

LaneCholesky::LaneCholesky(const Gmm& gmm, int first_gaussian, int rotation)
    : factor_(gmm.dimensions() * (gmm.dimensions() + 1) / 2) {
  const int size = gmm.dimensions();
  const Scratch<Vec> covariance(size * size);
  simd::RowsToLanes(gmm.covariances, first_gaussian, covariance.data());
  const auto original = [&](int index) { return index + rotation - (index + rotation < size ? 0 : size); };

  // Zero for a dimension that earlier ones determine: dividing by its pivot would only magnify rounding errors.
  const Scratch<Vec> inverse_pivots(size);
  for (int i = 0; i < size; ++i) {
    const Vec* source = &covariance[original(i) * size];
    Vec* row = &factor_[i * (i + 1) / 2];
    for (int j = 0; j < i; ++j) row[j] = (source[original(j)] - Dot(row, factor(j), j)) * inverse_pivots[j];
    const Vec remainder = source[original(i)] - Dot(row, row, i);
    const Vec smallest = source[original(i)] * kSmallestPivot;
    row[i] = simd::Sqrt(simd::Max(remainder, smallest));
    inverse_pivots[i] = remainder > smallest ? 1.0F / row[i] : 0.0F;
  }
}

std::vector<Vec> LaneCholesky::Inverse(int size) const {
  std::vector<Vec> inverse(size * size);
  const Scratch<Vec> column(size);
  for (int j = 0; j < size; ++j) {
    for (int i = j; i < size; ++i) {
      const Vec identity = simd::Broadcast(i == j ? 1.0F : 0.0F);
      column[i] = (identity - Dot(factor(i) + j, &column[j], i - j)) * (1.0F / factor(i)[i]);
      inverse[i * size + j] = column[i];
    }
  }
  return inverse;
}

}  // namespace voxproof::model
