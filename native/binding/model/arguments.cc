#include "binding/model/arguments.h"

#include <cfloat>
#include <string>

namespace voxproof::binding {
namespace {

using model::Covariance;

constexpr int kMaxGaussians = 16384;
constexpr int kMaxFullDimensions = 512;
constexpr int kMaxCovarianceValues = 1 << 24;

const char* CovarianceField(Covariance kind) { return kind == Covariance::kFull ? "covariances" : "variances"; }

// Counts instead of stopping early, so that the loop vectorises.
bool AllPositive(const float* values, int count) {
  int positive = 0;
  for (int i = 0; i < count; ++i) positive += values[i] >= FLT_MIN;
  return positive == count;
}

bool VariancesArePositive(const model::Gmm& gmm) {
  if (gmm.kind == Covariance::kDiagonal) return AllPositive(gmm.covariances.data, gmm.covariances.values().size());
  for (int k = 0; k < gmm.gaussians(); ++k) {
    for (int d = 0; d < gmm.dimensions(); ++d) {
      if (!AllPositive(gmm.covariances.row(k) + d * (gmm.dimensions() + 1), 1)) return false;
    }
  }
  return true;
}

}  // namespace

void ExpectAtMost(double count, int limit, const char* unit) {
  if (count <= limit) return;
  throw LimitExceeded("At most " + std::to_string(limit) + " " + unit + " are allowed, but there are " +
                      std::to_string(static_cast<std::int64_t>(count)));
}

void ExpectModelSize(Covariance kind, int gaussians, int dimensions) {
  ExpectAtMost(gaussians, kMaxGaussians, "Gaussians");
  ExpectAtMost(dimensions, kind == Covariance::kFull ? kMaxFullDimensions : kMaxDimensions, "dimensions");
  ExpectAtMost(1.0 * gaussians * model::CovarianceSize(kind, dimensions), kMaxCovarianceValues, "covariance values");
}

ConstMatrix ReadFrames(const Argument& frames, int least_rows) {
  const ConstMatrix matrix = frames.FiniteMatrix();
  if (matrix.rows < least_rows) throw frames.Invalid("at least one row", "none");
  ExpectAtMost(matrix.cols, kMaxDimensions, "dimensions");
  return matrix;
}

ConstMatrix ReadFrames(const Argument& frames, int least_rows, int cols) {
  const ConstMatrix matrix = ReadFrames(frames, least_rows);
  frames.ExpectCount(matrix.cols, cols, "columns");
  return matrix;
}

ConstMatrix ReadShaped(const Argument& matrix, int rows, int cols) {
  const ConstMatrix values = matrix.FiniteMatrix();
  matrix.ExpectCount(values.rows, rows, "rows");
  matrix.ExpectCount(values.cols, cols, "columns");
  return values;
}

model::Gmm ReadGmm(const Argument& gmm) {
  return ReadGmm(gmm, gmm["covariances"].IsGiven() ? Covariance::kFull : Covariance::kDiagonal);
}

// Each array's values are checked straight after it is borrowed, before another getter can run.
model::Gmm ReadGmm(const Argument& gmm, Covariance kind) {
  const ConstMatrix means = ReadFrames(gmm["means"], 1);
  ExpectModelSize(kind, means.rows, means.cols);

  const Argument weights_field = gmm["weights"];
  const Span<const float> weights = weights_field.FiniteFloats();
  weights_field.ExpectCount(weights.size(), means.rows, "values");
  if (!AllPositive(weights.data(), means.rows)) throw weights_field.Invalid("positive values", "zero or less");

  const Argument covariances = gmm[CovarianceField(kind)];
  const model::Gmm result{kind, weights, means,
                          ReadShaped(covariances, means.rows, model::CovarianceSize(kind, means.cols))};
  if (!VariancesArePositive(result)) throw covariances.Invalid("positive variances", "zero or less");
  return result;
}

Output<model::MutableGmm> NewGmm(const Call& call, Covariance kind, int gaussians, int dimensions) {
  const auto weights = call.NewArray<float>(gaussians);
  const auto means = call.NewMatrix(gaussians, dimensions);
  const auto covariances = call.NewMatrix(gaussians, model::CovarianceSize(kind, dimensions));
  return {call.Object({{"weights", weights.value}, {"means", means.value}, {CovarianceField(kind), covariances.value}}),
          {kind, weights.view, means.view, covariances.view}};
}

}  // namespace voxproof::binding
