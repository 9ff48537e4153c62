#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "core/span.h"
#include "dsp/spectral_options.h"
#include "dsp/speech_detection.h"
#include "dsp/trajectories.h"

namespace voxproof::dsp {

struct FrontEndOptions {
  CepstrumOptions cepstrum;
  DetectionOptions detection;
  bool rasta;
  int deltas;
  Normalisation normalisation;

  int cols() const { return cepstrum.count * (1 + deltas); }
};

// Cepstra, RASTA, deltas, the choice of speech frames, and normalisation, in that order. Digital silence is left out
// before the filters see it. There are two steps because the first finds the size of the result.
class FrontEnd {
 public:
  // `given_speech`, with a flag for each frame, takes the place of detection.
  FrontEnd(Span<const float> samples, const FrontEndOptions& options,
           std::optional<Span<const std::uint8_t>> given_speech);

  // A flag for each frame of the samples: 1 for those that Finish writes.
  const FrameMask& speech() const { return speech_; }
  int cols() const { return options_.cols(); }
  // features[CountSelected(speech())][cols()]
  void Finish(MutableMatrix features) const;

 private:
  FrontEndOptions options_;
  FrameMask speech_;
  FrameMask audible_speech_;  // The flags of the audible frames only.
  std::unique_ptr<float[]> storage_;
  MutableMatrix audible_cepstra_;
};

}  // namespace voxproof::dsp
