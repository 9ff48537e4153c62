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

void ExpectPositiveVariances(const Argument& source, const model::Gmm& gmm) {
  if (gmm.kind == Covariance::kDiagonal) return ExpectPositive(source, gmm.covariances.values());
  for (int k = 0; k < gmm.gaussians(); ++k) {
    for (int d = 0; d < gmm.dimensions(); ++d) {
      if (gmm.covariances.row(k)[d * (gmm.dimensions() + 1)] < FLT_MIN) {
        throw source.Invalid("positive diagonals", "zero or less");
      }
    }
  }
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

Span<const float> ReadValues(const Argument& array, int length) {
  const Span<const float> values = array.FiniteFloats();
  array.ExpectCount(values.size(), length, "values");
  return values;
}

void ExpectPositive(const Argument& source, Span<const float> values) {
  int faults = 0;  // Counted without stopping early, so that the loop vectorises.
  for (const float value : values) faults += value < FLT_MIN;
  if (faults > 0) throw source.Invalid("positive values", "zero or less");
}

model::Columns ReadColumns(const Argument& options, int cols) {
  if (!options.IsGiven()) return {0, cols};
  const Argument first_column = options["firstColumn"];
  const Argument end_column = options["endColumn"];
  const int first = first_column.IsGiven() ? first_column.Integer(0, cols - 1) : 0;
  return {first, end_column.IsGiven() ? end_column.Integer(first + 1, cols) : cols};
}

model::Gmm ReadGmm(const Argument& gmm) {
  return ReadGmm(gmm, gmm["covariances"].IsGiven() ? Covariance::kFull : Covariance::kDiagonal);
}

model::Gmm ReadGmm(const Argument& gmm, Covariance kind) {
  const ConstMatrix means = ReadFrames(gmm["means"], 1);
  ExpectModelSize(kind, means.rows, means.cols);

  const Argument weights_field = gmm["weights"];
  const Span<const float> weights = ReadValues(weights_field, means.rows);
  ExpectPositive(weights_field, weights);

  const Argument covariances = gmm[CovarianceField(kind)];
  const model::Gmm result{kind, weights, means,
                          ReadShaped(covariances, means.rows, model::CovarianceSize(kind, means.cols))};
  ExpectPositiveVariances(covariances, result);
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
