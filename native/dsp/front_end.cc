#include "dsp/front_end.h"

#include "dsp/spectral_features.h"

namespace voxproof::dsp {
namespace {

MutableMatrix Allocate(std::unique_ptr<float[]>& storage, int rows, int cols) {
  storage.reset(new float[static_cast<std::size_t>(rows) * cols]);
  return {storage.get(), rows, cols};
}

}  // namespace

FrontEnd::FrontEnd(Span<const float> samples, const FrontEndOptions& options,
                   std::optional<Span<const std::uint8_t>> given_speech)
    : options_(options) {
  // Frames are cut from where the sound starts, so that padding moves none of them across it.
  const Framing framing = options.cepstrum.filterbank.spectrum.framing;
  const Span<const float> sound = TrimDigitalSilence(samples, framing.shift);
  const std::size_t skipped = (sound.data() - samples.data()) / framing.shift;
  const MutableMatrix cepstra = Allocate(storage_, framing.Count(sound.size()), options.cepstrum.count);
  const FrameLevels levels = Cepstra(sound, options.cepstrum, cepstra);
  const FrameMask audible = AudibleFrames(levels);
  const FrameMask detected = given_speech ? FrameMask() : DetectSpeech(levels, audible, options.detection);

  speech_.resize(framing.Count(samples.size()));
  audible_speech_.reserve(audible.size());
  for (std::size_t frame = 0; frame < audible.size(); ++frame) {
    if (audible[frame] == 0) continue;
    const bool is_speech = (given_speech ? (*given_speech)[skipped + frame] : detected[frame]) != 0;
    speech_[skipped + frame] = is_speech;
    audible_speech_.push_back(is_speech);
  }
  audible_cepstra_ = cepstra.slice(0, static_cast<int>(audible_speech_.size()));
  SelectFrames(cepstra, audible, audible_cepstra_);
}

void FrontEnd::Finish(MutableMatrix features) const {
  ConstMatrix statics = audible_cepstra_;
  std::unique_ptr<float[]> filtered_storage;
  if (options_.rasta) {
    const MutableMatrix filtered = Allocate(filtered_storage, statics.rows, statics.cols);
    Rasta(statics, filtered);
    statics = filtered;
  }
  std::unique_ptr<float[]> extended_storage;
  const MutableMatrix extended = Allocate(extended_storage, statics.rows, features.cols);
  AppendDeltas(statics, extended);
  const MutableMatrix selected = extended.slice(0, features.rows);
  SelectFrames(extended, audible_speech_, selected);
  Normalise(selected, options_.normalisation, features);
}

}  // namespace voxproof::dsp
