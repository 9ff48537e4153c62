#include "model/training.h"

#include "model/kmeans.h"
#include "model/moments.h"
#include "model/overflow.h"

namespace voxproof::model {
namespace {

// A Gaussian with fewer frames than this keeps its mean, takes the pooled covariance and weighs this much.
constexpr double kLeastCount = 1e-3;
// Floors for a constant column: an absolute one, and float32's resolution relative to the column's mean.
constexpr double kLeastVariance = 1e-10;
constexpr double kResolution = 1e-6;

double Square(double value) { return value * value; }

// EM's maximisation step.
class Maximiser {
 public:
  Maximiser(const Moments& moments, ConstMatrix centres, const MutableGmm& gmm)
      : moments_(moments), centres_(centres), gmm_(gmm), size_(gmm.dimensions()), shifts_(centres.values().size()) {
    for (int k = 0; k < gmm.gaussians(); ++k) {
      total_ += moments.count(k);
      if (moments.count(k) < kLeastCount) continue;
      for (int d = 0; d < size_; ++d) shifts_[k * size_ + d] = moments.first(k)[d] / moments.count(k);
    }
  }

  void Run(Regularisation regularisation) const {
    SetWeightsAndMeans();
    for (int row = 0; row < (full() ? size_ : 1); ++row) SetCovarianceRows(row, regularisation);
    ExpectNoOverflow(gmm_.means.values());
    ExpectNoOverflow(gmm_.covariances.values());
  }

 private:
  bool full() const { return gmm_.kind == Covariance::kFull; }

  void SetWeightsAndMeans() const {
    double sum = 0;
    for (int k = 0; k < gmm_.gaussians(); ++k) sum += std::max(moments_.count(k), kLeastCount);
    for (int k = 0; k < gmm_.gaussians(); ++k) gmm_.weights[k] = std::max(moments_.count(k), kLeastCount) / sum;
    for (std::size_t i = 0; i < shifts_.size(); ++i) gmm_.means.data[i] = centres_.data[i] + shifts_[i];
  }

  // The weighted sum of products of deviations from the new mean.
  double Scatter(int k, int row, int col) const {
    return moments_.second(k, row)[col] - moments_.first(k)[full() ? row : col] * shifts_[k * size_ + col];
  }

  // The variance over all frames is the pooled variance plus that of the means.
  double Floor(int dimension, double pooled_variance, double share) const {
    double mean = 0;
    for (int k = 0; k < gmm_.gaussians(); ++k) mean += moments_.count(k) * gmm_.means.row(k)[dimension];
    mean /= total_;
    double between = 0;
    for (int k = 0; k < gmm_.gaussians(); ++k) {
      between += moments_.count(k) * Square(gmm_.means.row(k)[dimension] - mean);
    }
    return std::max({share * (pooled_variance + between / total_), Square(kResolution * mean), kLeastVariance});
  }

  // One row of every full covariance, up to the diagonal and mirrored, or the whole of every diagonal one.
  void SetCovarianceRows(int row, Regularisation regularisation) const {
    const int width = full() ? row + 1 : size_;
    std::vector<double> pooled(width);
    for (int k = 0; k < gmm_.gaussians(); ++k) {
      for (int col = 0; col < width; ++col) pooled[col] += Scatter(k, row, col);
    }
    for (double& value : pooled) value /= total_;
    std::vector<float> floors(width);
    for (int d = full() ? row : 0; d < width; ++d) floors[d] = Floor(d, pooled[d], regularisation.variance_floor);

    for (int k = 0; k < gmm_.gaussians(); ++k) {
      const double own = moments_.count(k) < kLeastCount ? 0 : 1 / (moments_.count(k) + regularisation.shrinkage);
      const double borrowed = 1 - own * moments_.count(k);
      float* covariance = gmm_.covariances.row(k);
      float* values = covariance + row * size_;
      for (int col = 0; col < width; ++col) values[col] = own * Scatter(k, row, col) + borrowed * pooled[col];
      if (full()) {
        values[row] = std::max(values[row], 0.0F) + floors[row];
        for (int col = 0; col < row; ++col) covariance[col * size_ + row] = values[col];
      } else {
        for (int col = 0; col < width; ++col) values[col] = std::max(values[col], floors[col]);
      }
    }
  }

  const Moments& moments_;
  ConstMatrix centres_;
  MutableGmm gmm_;
  int size_;
  std::vector<double> shifts_;  // New mean - centre, K x D.
  double total_ = 0;
};

void StartGmm(ConstMatrix frames, std::uint32_t seed, Regularisation regularisation, const MutableGmm& gmm) {
  const std::vector<std::int32_t> labels = KMeans(frames, seed, gmm.means);
  Moments moments(gmm.kind, gmm.means, frames);
  VisitClusters(labels, gmm.gaussians(), moments.Adder());
  Maximiser(moments, gmm.means, gmm).Run(regularisation);
}

}  // namespace

void TrainGmm(ConstMatrix frames, int iterations, std::uint32_t seed, Regularisation regularisation,
              const MutableGmm& gmm) {
  StartGmm(frames, seed, regularisation, gmm);
  for (int iteration = 0; iteration < iterations; ++iteration) RefineGmm(gmm, frames, regularisation, gmm);
}

double RefineGmm(const Gmm& gmm, ConstMatrix frames, Regularisation regularisation, const MutableGmm& refined) {
  Moments moments(gmm.kind, gmm.means, frames);
  const double log_likelihood = VisitPosteriors(*MakeDensities(gmm), frames, moments.Adder());
  Maximiser(moments, gmm.means, refined).Run(regularisation);
  return log_likelihood / frames.rows;
}

}  // namespace voxproof::model
