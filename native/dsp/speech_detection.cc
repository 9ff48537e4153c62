#include "dsp/speech_detection.h"

#include <algorithm>
#include <iterator>

namespace voxproof::dsp {
namespace {

constexpr float kSilenceDb = -190;
constexpr float kAudibleRangeDb = 80;
// Coloured noise can swing widely in energy, but the mean of its bands' levels stays within this.
constexpr float kStationaryRangeDb = 4;

template <typename Iterator>
std::ptrdiff_t ConstantRun(Iterator begin, Iterator end, int min_run) {
  const std::ptrdiff_t run = std::find_if(begin, end, [&](float value) { return value != *begin; }) - begin;
  return run >= min_run ? run : 0;
}

struct Extent {
  float floor;
  float peak;
};

Extent ExtentOf(const std::vector<float>& levels, const FrameMask& audible) {
  std::vector<float> heard;
  heard.reserve(levels.size());
  for (std::size_t frame = 0; frame < levels.size(); ++frame) {
    if (audible[frame] != 0) heard.push_back(levels[frame]);
  }
  if (heard.empty()) return {};
  const auto floor = heard.begin() + heard.size() / 10;
  std::nth_element(heard.begin(), floor, heard.end());
  return {*floor, *std::max_element(floor, heard.end())};
}

FrameMask AtLeast(const std::vector<float>& levels, float threshold) {
  FrameMask mask(levels.size());
  std::transform(levels.begin(), levels.end(), mask.begin(), [=](float level) { return level >= threshold; });
  return mask;
}

}  // namespace

Span<const float> TrimDigitalSilence(Span<const float> samples, int min_run) {
  const float* begin = samples.begin() + ConstantRun(samples.begin(), samples.end(), min_run);
  const float* end = samples.end() -
                     ConstantRun(std::make_reverse_iterator(samples.end()), std::make_reverse_iterator(begin), min_run);
  return {begin, static_cast<std::size_t>(end - begin)};
}

FrameMask AudibleFrames(const FrameLevels& levels) {
  float peak = kSilenceDb;
  for (const float level : levels.energy) peak = std::max(peak, level);
  return AtLeast(levels.energy, std::max(kSilenceDb, peak - kAudibleRangeDb));
}

FrameMask DetectSpeech(const FrameLevels& levels, const FrameMask& audible, const DetectionOptions& options) {
  const Extent bands = ExtentOf(levels.mean_band, audible);
  if (bands.peak - bands.floor < std::min(kStationaryRangeDb, options.over_floor_db)) return FrameMask(audible.size());
  const Extent energy = ExtentOf(levels.energy, audible);
  return AtLeast(levels.energy, std::max(energy.peak - options.range_db, energy.floor + options.over_floor_db));
}

}  // namespace voxproof::dsp
