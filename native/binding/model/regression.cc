#include "binding/model/arguments.h"
#include "model/affine.h"
#include "model/mapping.h"
#include "model/mlpg.h"

namespace voxproof::binding {
namespace {

constexpr int kMaxConvertedFrames = 1 << 20;

void ExpectConvertible(ConstMatrix frames) { ExpectAtMost(frames.rows, kMaxConvertedFrames, "frames in a conversion"); }

int HalfOfColumns(const Argument& source, int cols) {
  if (cols % 2 != 0) throw source.Invalid("an even number of columns", std::to_string(cols));
  return cols / 2;
}

Napi::Value PrepareMapping(Call& call) {
  const Argument joint_argument = call.Arg(0, "joint");
  const model::Gmm joint = ReadGmm(joint_argument, model::Covariance::kFull);
  const int size = HalfOfColumns(joint_argument["means"], joint.dimensions());
  const bool reverse = call.Arg(1, "options.reverse").Boolean();
  const auto constants = call.NewArray<float>(joint.gaussians());
  const auto offsets = call.NewMatrix(joint.gaussians(), size);
  const auto whitening = call.NewMatrix(joint.gaussians(), size * size);
  const auto slopes = call.NewMatrix(joint.gaussians(), size * size);
  const auto intercepts = call.NewMatrix(joint.gaussians(), size);
  const auto precisions = call.NewMatrix(joint.gaussians(), size);
  const model::MutableMapping mapping{
      {constants.view, offsets.view, whitening.view}, slopes.view, intercepts.view, precisions.view};
  call.Run([&] { model::PrepareMapping(joint, reverse, mapping); });
  return call.Object({{"constants", constants.value},
                      {"offsets", offsets.value},
                      {"whitening", whitening.value},
                      {"slopes", slopes.value},
                      {"intercepts", intercepts.value},
                      {"precisions", precisions.value}});
}

model::Mapping ReadMapping(const Argument& mapping) {
  const ConstMatrix offsets = ReadFrames(mapping["offsets"], 1);
  const int size = offsets.cols;
  ExpectModelSize(model::Covariance::kFull, offsets.rows, size);
  const auto read = [&](const char* field, int cols) { return ReadShaped(mapping[field], offsets.rows, cols); };
  return {{ReadValues(mapping["constants"], offsets.rows), offsets, read("whitening", size * size)},
          read("slopes", size * size),
          read("intercepts", size),
          read("precisions", size)};
}

Napi::Value ConvertFrames(Call& call) {
  const model::Mapping mapping = ReadMapping(call.Arg(0, "mapping"));
  const ConstMatrix frames = ReadFrames(call.Arg(1, "frames"), 0, mapping.intercepts.cols);
  ExpectConvertible(frames);
  const auto converted = call.NewMatrix(frames.rows, frames.cols);
  call.Run([&] { model::ConvertFrames(mapping, frames, converted.view); });
  return converted.value;
}

Napi::Value ConditionalFrames(Call& call) {
  const model::Mapping mapping = ReadMapping(call.Arg(0, "mapping"));
  const ConstMatrix frames = ReadFrames(call.Arg(1, "frames"), 0, mapping.intercepts.cols);
  ExpectConvertible(frames);
  const auto means = call.NewMatrix(frames.rows, frames.cols);
  const auto precisions = call.NewMatrix(frames.rows, frames.cols);
  call.Run([&] { model::ConditionalFrames(mapping, frames, means.view, precisions.view); });
  return call.Object({{"means", means.value}, {"precisions", precisions.value}});
}

Napi::Value AppendMlpgDeltas(Call& call) {
  const ConstMatrix frames = ReadFrames(call.Arg(0, "frames"), 0);
  const auto output = call.NewMatrix(frames.rows, 2 * frames.cols);
  call.Run([&] { model::AppendMlpgDeltas(frames, output.view); });
  return output.value;
}

Napi::Value Mlpg(Call& call) {
  const Argument frames = call.Arg(0, "frames");
  const Argument means_field = frames["means"];
  const Argument precisions_field = frames["precisions"];
  const ConstMatrix means = ReadFrames(means_field, 0);
  ExpectConvertible(means);
  const ConstMatrix precisions = ReadShaped(precisions_field, means.rows, means.cols);
  ExpectPositive(precisions_field, precisions.values());
  const auto trajectory = call.NewMatrix(means.rows, HalfOfColumns(means_field, means.cols));
  call.Run([&] { model::Mlpg(means, precisions, trajectory.view); });
  return trajectory.value;
}

Napi::Value AffineTransform(Call& call) {
  const ConstMatrix frames = ReadFrames(call.Arg(0, "frames"), 0);
  const Argument weights_argument = call.Arg(1, "weights");
  const ConstMatrix weights = ReadFrames(weights_argument, 1);
  weights_argument.ExpectCount(weights.rows, frames.cols, "rows");
  const Argument bias_argument = call.Arg(2, "bias");
  const auto bias = bias_argument.IsGiven() ? ReadValues(bias_argument, weights.cols) : Span<const float>();
  const auto output = call.NewMatrix(frames.rows, weights.cols);
  call.Run([&] { model::AffineTransform(frames, weights, bias, output.view); });
  return output.value;
}

}  // namespace

void RegisterRegression(Napi::Object exports) {
  Export(exports, "prepareMapping", PrepareMapping);
  Export(exports, "convertFrames", ConvertFrames);
  Export(exports, "conditionalFrames", ConditionalFrames);
  Export(exports, "appendMlpgDeltas", AppendMlpgDeltas);
  Export(exports, "mlpg", Mlpg);
  Export(exports, "affineTransform", AffineTransform);
}

}  // namespace voxproof::binding
