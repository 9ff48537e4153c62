#include "binding/model/arguments.h"
#include "model/dtw.h"
#include "model/nearest.h"
#include "model/path_matches.h"
#include "model/rows.h"

namespace voxproof::binding {
namespace {

constexpr int kMaxDtwFrames = 1 << 18;
constexpr int kMaxDtwCells = 1 << 28;

void ExpectAlignable(ConstMatrix first, ConstMatrix second) {
  ExpectAtMost(std::max(first.rows, second.rows), kMaxDtwFrames, "frames a side in DTW");
  ExpectAtMost(1.0 * first.rows * second.rows, kMaxDtwCells, "pairs of frames in DTW");
}

Napi::Value Dtw(Call& call) {
  const ConstMatrix first = ReadFrames(call.Arg(0, "first"), 1);
  const ConstMatrix second = ReadFrames(call.Arg(1, "second"), 1, first.cols);
  const model::Columns columns = ReadColumns(call.Arg(2, "options"), first.cols);
  ExpectAlignable(first, second);
  const model::WarpingPath path = call.Run([&] { return model::Dtw(first, second, columns); });
  return call.Object(
      {{"first", call.Copy(path.first)}, {"second", call.Copy(path.second)}, {"cost", call.Number(path.cost)}});
}

struct Saying {
  ConstMatrix sounds;
  ConstMatrix voice;
  ConstMatrix bends;
};

Saying ReadSaying(const Argument& frames) {
  const Saying saying{ReadFrames(frames["sounds"], 1), ReadFrames(frames["voice"], 1), ReadFrames(frames["bends"], 1)};
  for (const int rows : {saying.voice.rows, saying.bends.rows}) frames.ExpectCount(rows, saying.sounds.rows, "rows");
  return saying;
}

Napi::Value MatchFrames(Call& call) {
  const Saying first = ReadSaying(call.Arg(0, "first"));
  const Argument second_frames = call.Arg(1, "second");
  const Saying second = ReadSaying(second_frames);
  for (const auto part : {&Saying::sounds, &Saying::voice, &Saying::bends}) {
    second_frames.ExpectCount((second.*part).cols, (first.*part).cols, "columns");
  }
  const int reach = call.Arg(2, "reach").Integer(0, kMaxDtwFrames);
  ExpectAlignable(first.sounds, second.sounds);
  const auto best_of_first = call.NewArray<float>(first.voice.rows);
  const auto best_of_second = call.NewArray<float>(second.voice.rows);
  const auto [distance, bend_cosine] = call.Run([&] {
    const model::WarpingPath path = model::Dtw(first.sounds, second.sounds, {0, first.sounds.cols});
    model::BestAlongPath(first.voice, second.voice, path, reach, best_of_first.view, best_of_second.view);
    return std::pair(path.cost / static_cast<double>(path.first.size()),
                     model::MeanAlongPath(first.bends, second.bends, path));
  });
  return call.Object({{"distance", call.Number(distance)},
                      {"bendCosine", call.Number(bend_cosine)},
                      {"first", best_of_first.value},
                      {"second", best_of_second.value}});
}

Napi::Value NearestFrames(Call& call) {
  const ConstMatrix queries = ReadFrames(call.Arg(0, "queries"), 0);
  const ConstMatrix candidates = ReadFrames(call.Arg(1, "candidates"), 1, queries.cols);
  const model::Columns columns = ReadColumns(call.Arg(2, "options"), queries.cols);
  const auto indices = call.NewArray<std::int32_t>(queries.rows);
  const auto distances = call.NewArray<float>(queries.rows);
  call.Run([&] { model::NearestFrames(queries, candidates, columns, indices.view, distances.view); });
  return call.Object({{"indices", indices.value}, {"distances", distances.value}});
}

struct Selection {
  ConstMatrix frames;
  std::vector<std::int32_t> rows;  // A checked copy.
};

Selection ReadSelection(const Argument& frames, const Argument& indices) {
  const ConstMatrix matrix = frames.Matrix();
  ExpectAtMost(matrix.cols, kMaxDimensions, "dimensions");
  const Span<const std::int32_t> borrowed = indices.Array<std::int32_t>();
  Selection selection{matrix, {borrowed.begin(), borrowed.end()}};
  for (const int row : selection.rows) {
    if (row < 0 || row >= matrix.rows) {
      throw indices.Invalid("row numbers from 0 and below " + std::to_string(matrix.rows), std::to_string(row));
    }
  }
  return selection;
}

Napi::Value GatherRows(Call& call) {
  const Selection selection = ReadSelection(call.Arg(0, "frames"), call.Arg(1, "indices"));
  const auto output = call.NewMatrix(selection.rows.size(), selection.frames.cols);
  call.Run([&] { model::GatherRows(selection.frames, selection.rows, output.view, 0); });
  return output.value;
}

Napi::Value JoinRows(Call& call) {
  const Selection left = ReadSelection(call.Arg(0, "first"), call.Arg(1, "firstIndices"));
  const Argument second_indices = call.Arg(3, "secondIndices");
  const Selection right = ReadSelection(call.Arg(2, "second"), second_indices);
  second_indices.ExpectCount(right.rows.size(), left.rows.size(), "values");
  const auto output = call.NewMatrix(left.rows.size(), left.frames.cols + right.frames.cols);
  call.Run([&] {
    model::GatherRows(left.frames, left.rows, output.view, 0);
    model::GatherRows(right.frames, right.rows, output.view, left.frames.cols);
  });
  return output.value;
}

}  // namespace

void RegisterAlignment(Napi::Object exports) {
  Export(exports, "dtw", Dtw);
  Export(exports, "matchFrames", MatchFrames);
  Export(exports, "nearestFrames", NearestFrames);
  Export(exports, "gatherRows", GatherRows);
  Export(exports, "joinRows", JoinRows);
}

}  // namespace voxproof::binding
