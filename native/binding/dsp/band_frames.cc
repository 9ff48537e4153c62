#include "dsp/band_frames.h"

#include <string>

#include "binding/dsp/signal.h"

namespace voxproof::binding {
namespace {

constexpr int kMaxBands = 1024;
constexpr int kMaxFrames = 1 << 16;
constexpr int kMaxKernelSide = 63;

ConstMatrix ReadMatrix(const Argument& argument, int max_rows, int max_cols) {
  const ConstMatrix matrix = argument.FiniteMatrix();
  if (matrix.rows == 0 || matrix.cols == 0) throw argument.Invalid("at least one row and one column");
  if (matrix.rows > max_rows || matrix.cols > max_cols) {
    throw LimitExceeded("A matrix here has at most " + std::to_string(max_rows) + " rows and " +
                        std::to_string(max_cols) + " columns");
  }
  return matrix;
}

Napi::Value BandActivity(Call& call) {
  const ConstMatrix bands = ReadMatrix(call.Arg(0, "bands"), kMaxFrames, kMaxBands);
  const int width = call.Arg(1, "width").Integer(1, bands.cols);
  const auto energy = call.NewArray<float>(bands.rows);
  const auto over_noise = call.NewArray<float>(bands.rows);
  call.Run([&] { dsp::MeasureActivity(bands, width, {energy.view, over_noise.view}); });
  return call.Object({{"energy", energy.value}, {"overNoise", over_noise.value}});
}

Napi::Value BandContexts(Call& call) {
  const ConstMatrix bands = ReadMatrix(call.Arg(0, "bands"), kMaxFrames, kMaxBands);
  const int width = call.Arg(1, "width").Integer(1, bands.cols);
  const Argument frames_argument = call.Arg(2, "frames");
  const Span<const std::int32_t> borrowed = frames_argument.Array<std::int32_t>();
  const ConstMatrix kernels = ReadMatrix(call.Arg(3, "kernels"), kMaxKernelSide, kMaxKernelSide);
  const Argument given = call.Arg(4, "options");
  const dsp::ContextOptions options{static_cast<float>(given["floor"].Number(0, 1)),
                                    static_cast<float>(given["keptMean"].Number(0, 1))};
  if (borrowed.empty() || borrowed.size() > static_cast<std::size_t>(bands.rows)) {
    throw frames_argument.Invalid("from 1 to " + std::to_string(bands.rows) + " indices");
  }

  const auto spectrum = call.NewArray<float>(width);
  const auto contexts = call.NewMatrix(static_cast<int>(borrowed.size()), kernels.rows * width);
  Fill(call, contexts, [&](MutableMatrix output) {
    const std::vector<std::int32_t> frames(borrowed.begin(), borrowed.end());
    for (const int frame : frames) {
      if (frame < 0 || frame >= bands.rows) throw frames_argument.Invalid("rows of bands", std::to_string(frame));
    }
    dsp::BandContexts(bands, frames, kernels, options, spectrum.view, output);
  });
  return call.Object({{"spectrum", spectrum.value}, {"contexts", contexts.value}});
}

}  // namespace

void RegisterBandFrames(Napi::Object exports) {
  Export(exports, "bandActivity", BandActivity);
  Export(exports, "bandContexts", BandContexts);
}

}  // namespace voxproof::binding
