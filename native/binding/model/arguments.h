#pragma once

#include "binding/call.h"
#include "model/columns.h"
#include "model/gmm.h"

namespace voxproof::binding {

void RegisterAlignment(Napi::Object exports);
void RegisterGmm(Napi::Object exports);
void RegisterMatrices(Napi::Object exports);
void RegisterRegression(Napi::Object exports);
void RegisterScoring(Napi::Object exports);

inline constexpr int kMaxDimensions = 4096;

// Throws LIMIT_EXCEEDED unless count <= limit, as in "At most 256 states are allowed, but there are 300".
void ExpectAtMost(double count, int limit, const char* unit);

// Throws unless a model of this shape is within the limits.
void ExpectModelSize(model::Covariance kind, int gaussians, int dimensions);

// Finite, and with at least `least_rows` rows.
ConstMatrix ReadFrames(const Argument& frames, int least_rows);
ConstMatrix ReadFrames(const Argument& frames, int least_rows, int cols);
// Finite, and of exactly this shape.
ConstMatrix ReadShaped(const Argument& matrix, int rows, int cols);
// Finite, and of exactly this length.
Span<const float> ReadValues(const Argument& array, int length);
// Call straight after reading `values` from `source`, before another getter can run.
void ExpectPositive(const Argument& source, Span<const float> values);

// { firstColumn, endColumn }, or nothing for all `cols` columns.
model::Columns ReadColumns(const Argument& options, int cols);

// { weights, means, variances } or { weights, means, covariances }
model::Gmm ReadGmm(const Argument& gmm);
model::Gmm ReadGmm(const Argument& gmm, model::Covariance kind);
Output<model::MutableGmm> NewGmm(const Call& call, model::Covariance kind, int gaussians, int dimensions);

}  // namespace voxproof::binding
