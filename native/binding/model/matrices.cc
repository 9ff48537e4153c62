#include "binding/model/arguments.h"
#include "model/rows.h"
#include "model/unit_rows.h"
#include "model/weighted_sum.h"
#include "simd/finite.h"

namespace voxproof::binding {
namespace {

Napi::Value SelectColumns(Call& call) {
  const ConstMatrix frames = ReadFrames(call.Arg(0, "frames"), 0);
  const model::Columns columns = ReadColumns(call.Arg(1, "columns"), frames.cols);
  const auto output = call.NewMatrix(frames.rows, columns.end - columns.first);
  call.Run([&] { model::CopyColumns(frames, columns, output.view, 0); });
  return output.value;
}

Napi::Value ReplaceColumns(Call& call) {
  const ConstMatrix frames = ReadFrames(call.Arg(0, "frames"), 0);
  const model::Columns columns = ReadColumns(call.Arg(2, "columns"), frames.cols);
  const ConstMatrix values = ReadShaped(call.Arg(1, "values"), frames.rows, columns.end - columns.first);
  const auto output = call.NewMatrix(frames.rows, frames.cols);
  call.Run([&] {
    std::copy_n(frames.data, frames.values().size(), output.view.data);
    model::CopyColumns(values, {0, values.cols}, output.view, columns.first);
  });
  return output.value;
}

Napi::Value WeightedSum(Call& call) {
  const Argument list = call.Arg(0, "terms");
  const std::vector<Argument> items = list.List();
  if (items.empty()) throw list.Invalid("at least one matrix");
  const ConstMatrix first = ReadFrames(items[0], 0);
  std::vector<ConstMatrix> terms{first};
  for (std::size_t i = 1; i < items.size(); ++i) terms.push_back(ReadShaped(items[i], first.rows, first.cols));
  const Span<const float> weights = ReadValues(call.Arg(1, "weights"), static_cast<int>(terms.size()));
  const auto output = call.NewMatrix(first.rows, first.cols);
  call.Run([&] {
    for (std::size_t i = 0; i < terms.size(); ++i) {
      model::AddWeighted(terms[i].values(), weights[i], output.view.values());
    }
    if (!simd::AllFinite(output.view.values())) throw NumericalFailure("The weighted sum overflowed");
  });
  return output.value;
}

Napi::Value NormaliseRows(Call& call) {
  const MutableMatrix frames = call.Arg(0, "frames").Matrix();
  const auto lengths = call.NewArray<float>(frames.rows);
  call.Run([&] { model::NormaliseRows(frames, lengths.view); });
  return lengths.value;
}

}  // namespace

void RegisterMatrices(Napi::Object exports) {
  Export(exports, "selectColumns", SelectColumns);
  Export(exports, "replaceColumns", ReplaceColumns);
  Export(exports, "weightedSum", WeightedSum);
  Export(exports, "normaliseRows", NormaliseRows);
}

}  // namespace voxproof::binding
