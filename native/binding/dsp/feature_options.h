#pragma once

#include "binding/argument.h"
#include "dsp/front_end.h"
#include "dsp/spectral_options.h"

namespace voxproof::binding {

// Each reads the fields of the one before it, and its own.
dsp::Framing ReadFraming(const Argument& options, int sample_rate);
dsp::SpectrumOptions ReadSpectrumOptions(const Argument& options, int sample_rate);
dsp::FilterbankOptions ReadFilterbankOptions(const Argument& options, int sample_rate);
dsp::CepstrumOptions ReadCepstrumOptions(const Argument& options, int sample_rate);
dsp::FrontEndOptions ReadFrontEndOptions(const Argument& options, int sample_rate);

int ReadDeltaOrder(const Argument& order);
dsp::Normalisation ReadNormalisation(const Argument& normalisation);
Span<const std::uint8_t> ReadFrameMask(const Argument& mask, int frames);

}  // namespace voxproof::binding
