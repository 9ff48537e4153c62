#include "binding/model/arguments.h"
#include "model/adaptation.h"
#include "model/training.h"

namespace voxproof::binding {
namespace {

constexpr int kMaxIterations = 10000;
constexpr double kMaxPriorFrames = 1e12;

model::Regularisation ReadRegularisation(const Argument& options) {
  return {options["varianceFloor"].Number(0, 1), options["shrinkage"].Number(0, kMaxPriorFrames)};
}

Napi::Value FrameLogLikelihoods(Call& call) {
  const model::Gmm gmm = ReadGmm(call.Arg(0, "gmm"));
  const ConstMatrix frames = ReadFrames(call.Arg(1, "frames"), 0, gmm.dimensions());
  const auto output = call.NewArray<float>(frames.rows);
  call.Run([&] { model::FrameLogLikelihoods(gmm, frames, output.view); });
  return output.value;
}

template <model::Covariance Kind>
Napi::Value TrainGmm(Call& call) {
  const ConstMatrix frames = ReadFrames(call.Arg(0, "frames"), 1);
  const Argument options = call.Arg(1, "options");
  const int gaussians = options["gaussians"].Integer(1, kMaxValues);
  const int iterations = options["iterations"].Integer(0, kMaxIterations);
  const std::uint32_t seed = options["seed"].Seed();
  const model::Regularisation regularisation = ReadRegularisation(options);
  ExpectModelSize(Kind, gaussians, frames.cols);
  const auto gmm = NewGmm(call, Kind, gaussians, frames.cols);
  call.Run([&] { model::TrainGmm(frames, iterations, seed, regularisation, gmm.view); });
  return gmm.value;
}

Napi::Value RefineGmm(Call& call) {
  const model::Gmm gmm = ReadGmm(call.Arg(0, "gmm"));
  const ConstMatrix frames = ReadFrames(call.Arg(1, "frames"), 1, gmm.dimensions());
  const model::Regularisation regularisation = ReadRegularisation(call.Arg(2, "options"));
  const auto refined = NewGmm(call, gmm.kind, gmm.gaussians(), gmm.dimensions());
  const double log_likelihood = call.Run([&] { return model::RefineGmm(gmm, frames, regularisation, refined.view); });
  return call.Object({{"gmm", refined.value}, {"logLikelihood", call.Number(log_likelihood)}});
}

Napi::Value GmmStatistics(Call& call) {
  const model::Gmm gmm = ReadGmm(call.Arg(0, "gmm"));
  const ConstMatrix frames = ReadFrames(call.Arg(1, "frames"), 0, gmm.dimensions());
  const auto counts = call.NewArray<float>(gmm.gaussians());
  const auto sums = call.NewMatrix(gmm.gaussians(), gmm.dimensions());
  call.Run([&] { model::GmmStatistics(gmm, frames, counts.view, sums.view); });
  return call.Object({{"counts", counts.value}, {"sums", sums.value}});
}

Napi::Value MapMeans(Call& call) {
  const ConstMatrix prior = ReadFrames(call.Arg(0, "prior"), 1);
  const Argument statistics = call.Arg(1, "statistics");
  const Span<const float> counts = ReadValues(statistics["counts"], prior.rows);
  const ConstMatrix sums = ReadShaped(statistics["sums"], prior.rows, prior.cols);
  const double relevance = call.Arg(2, "relevance").Number(0, kMaxPriorFrames);
  const auto means = call.NewMatrix(prior.rows, prior.cols);
  call.Run([&] { model::MapMeans(prior, counts, sums, relevance, means.view); });
  return means.value;
}

}  // namespace

void RegisterGmm(Napi::Object exports) {
  Export(exports, "frameLogLikelihoods", FrameLogLikelihoods);
  Export(exports, "trainGmm", TrainGmm<model::Covariance::kDiagonal>);
  Export(exports, "trainFullGmm", TrainGmm<model::Covariance::kFull>);
  Export(exports, "refineGmm", RefineGmm);
  Export(exports, "gmmStatistics", GmmStatistics);
  Export(exports, "mapMeans", MapMeans);
}

}  // namespace voxproof::binding
