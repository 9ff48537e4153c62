#include "dsp/trajectories.h"

#include "binding/dsp/feature_options.h"
#include "binding/dsp/signal.h"

namespace voxproof::binding {
namespace {

constexpr int kMaxColumns = 1 << 20;

ConstMatrix ReadFeatures(Call& call) {
  const Argument features = call.Arg(0, "features");
  const ConstMatrix matrix = features.FiniteMatrix();
  if (matrix.cols > kMaxColumns) throw features["cols"].Invalid("no more than " + std::to_string(kMaxColumns));
  return matrix;
}

Napi::Value AppendDeltas(Call& call) {
  const ConstMatrix features = ReadFeatures(call);
  const int order = ReadDeltaOrder(call.Arg(1, "order"));
  return Fill(call, call.NewMatrix(features.rows, features.cols * (1 + order)),
              [&](MutableMatrix output) { dsp::AppendDeltas(features, output); });
}

Napi::Value Rasta(Call& call) {
  const ConstMatrix features = ReadFeatures(call);
  return Fill(call, call.NewMatrix(features.rows, features.cols),
              [&](MutableMatrix output) { dsp::Rasta(features, output); });
}

Napi::Value Cmvn(Call& call) {
  const ConstMatrix features = ReadFeatures(call);
  const dsp::Normalisation normalisation = ReadNormalisation(call.Arg(1, "normalisation"));
  return Fill(call, call.NewMatrix(features.rows, features.cols),
              [&](MutableMatrix output) { dsp::Normalise(features, normalisation, output); });
}

Napi::Value SelectFrames(Call& call) {
  const ConstMatrix features = ReadFeatures(call);
  const Span<const std::uint8_t> mask = ReadFrameMask(call.Arg(1, "mask"), features.rows);
  const int rows = call.Run([&] { return dsp::CountSelected(mask); });
  return Fill(call, call.NewMatrix(rows, features.cols),
              [&](MutableMatrix output) { dsp::SelectFrames(features, mask, output); });
}

}  // namespace

void RegisterTrajectories(Napi::Object exports) {
  Export(exports, "appendDeltas", AppendDeltas);
  Export(exports, "rasta", Rasta);
  Export(exports, "cmvn", Cmvn);
  Export(exports, "selectFrames", SelectFrames);
}

}  // namespace voxproof::binding
