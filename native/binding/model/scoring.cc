#include "model/scoring.h"

#include "binding/model/arguments.h"

namespace voxproof::binding {
namespace {

constexpr int kMaxStates = 1024;
constexpr int kMaxStatesInCall = 1 << 22;
constexpr int kMaxAlignmentCells = 1 << 28;

// What every scoring routine takes: (ubm, its models, frames, topGaussians).
struct Trial {
  explicit Trial(Call& call)
      : ubm(ReadGmm(call.Arg(0, "ubm"), model::Covariance::kDiagonal)),
        frames(ReadFrames(call.Arg(2, "frames"), 1, ubm.dimensions())) {
    const Argument top = call.Arg(3, "options.topGaussians");
    top_gaussians = top.IsGiven() ? top.Integer(1, kMaxValues) : ubm.gaussians();
  }

  model::Gmm ubm;
  ConstMatrix frames;
  int top_gaussians;
};

model::Hmm ReadMeans(const Argument& means, const model::Gmm& ubm) {
  return {ReadShaped(means, ubm.gaussians(), ubm.dimensions())};
}

model::Hmm ReadHmm(const Argument& hmm, const model::Gmm& ubm) {
  const std::vector<Argument> states = hmm.List();
  if (states.empty()) throw hmm.Invalid("at least one state", "none");
  ExpectAtMost(states.size(), kMaxStates, "states");
  model::Hmm result;
  for (const Argument& means : states) result.push_back(ReadShaped(means, ubm.gaussians(), ubm.dimensions()));
  return result;
}

template <model::Hmm (*ReadModel)(const Argument&, const model::Gmm&)>
Napi::Value Score(Call& call) {
  const Trial trial(call);
  std::vector<model::Hmm> hmms;
  std::size_t states = 0;
  for (const Argument& item : call.Arg(1, "models").List()) {
    states += hmms.emplace_back(ReadModel(item, trial.ubm)).size();
    ExpectAtMost(states, kMaxStatesInCall, "states in one call");
  }
  const auto scores = call.NewArray<double>(hmms.size());
  call.Run([&] { model::ScoreHmms(trial.ubm, hmms, trial.frames, trial.top_gaussians, scores.view); });
  return scores.value;
}

Napi::Value AlignHmm(Call& call) {
  const Trial trial(call);
  const model::Hmm hmm = ReadHmm(call.Arg(1, "hmm"), trial.ubm);
  ExpectAtMost(1.0 * trial.frames.rows * hmm.size(), kMaxAlignmentCells, "cells (frames times states)");
  const auto states = call.NewArray<std::int32_t>(trial.frames.rows);
  const double score =
      call.Run([&] { return model::AlignHmm(trial.ubm, hmm, trial.frames, trial.top_gaussians, states.view); });
  return call.Object({{"states", states.value}, {"score", call.Number(score)}});
}

}  // namespace

void RegisterScoring(Napi::Object exports) {
  Export(exports, "scoreMeans", Score<ReadMeans>);
  Export(exports, "scoreHmms", Score<ReadHmm>);
  Export(exports, "alignHmm", AlignHmm);
}

}  // namespace voxproof::binding
