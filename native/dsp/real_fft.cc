#include "dsp/real_fft.h"

#include "core/plan_cache.h"
#include "dsp/lane_fft.h"
#include "dsp/lane_frames.h"
#include "simd/buffer.h"
#include "simd/shuffle.h"

namespace voxproof::dsp {
namespace {

using simd::kLanes;
using simd::Vec;

LaneFrames RowsFrom(ConstMatrix matrix, int row) {
  return {matrix.values(), matrix.row(row) - matrix.data, matrix.cols, matrix.cols};
}

}  // namespace

void RealFft(ConstMatrix signals, MutableMatrix spectra) {
  const auto fft = CachedPlan<LaneFft>(signals.cols);
  simd::Buffer buffer(spectra.cols);
  Vec* data = buffer.data();
  for (int row = 0; row < signals.rows; row += kLanes) {
    RowsFrom(signals, row).CopyTo(data);
    fft->ForwardInPlace(data);
    simd::ColumnsToRows([&](unsigned col) { return data[fft->slot(col / 2) + col % 2]; }, spectra, row);
  }
}

void InverseRealFft(ConstMatrix spectra, MutableMatrix signals) {
  const auto fft = CachedPlan<LaneFft>(signals.cols);
  simd::Buffer buffer(spectra.cols);
  Vec* data = buffer.data();
  for (int row = 0; row < signals.rows; row += kLanes) {
    RowsFrom(spectra, row).ForEachColumn([&](unsigned col, Vec column) {
      data[fft->slot(col / 2) + col % 2] = column;
    });
    fft->InverseInPlace(data);
    simd::LanesToRows(data, signals, row);
  }
}

}  // namespace voxproof::dsp
