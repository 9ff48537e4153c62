#include <string>
#include <vector>

#include "binding/call.h"
#include "binding/dsp/signal.h"
#include "binding/vocoder/arguments.h"
#include "vocoder/hnm.h"
#include "vocoder/mlsa.h"

namespace voxproof::binding {
namespace {

// Utterances of one order and sample rate, and the waveforms that they will fill.
class Batch {
 public:
  Batch(const Call& call, int sample_rate) : call_(call), sample_rate_(sample_rate) {}

  vocoder::Utterance& Add(const Argument& mel_cepstrum, std::size_t sample_count) {
    const ConstMatrix rows = mel_cepstrum.FiniteMatrix();
    mel_cepstrum.ExpectCount(rows.rows, vocoder::FrameCount(sample_count, sample_rate_), "rows (one every 5 ms)");
    if (rows.cols < 2 || rows.cols > kMaxMelCepstralOrder + 1) {
      throw mel_cepstrum.Invalid("2 to " + std::to_string(kMaxMelCepstralOrder + 1) + " columns",
                                 std::to_string(rows.cols));
    }
    if (!utterances_.empty()) mel_cepstrum.ExpectCount(rows.cols, utterances_[0].mel_cepstrum.cols, "columns");
    total_samples_ += sample_count;
    if (total_samples_ > kMaxSignalLength) {
      throw LimitExceeded("A batch may hold at most " + std::to_string(kMaxSignalLength) + " samples");
    }

    const auto samples = call_.NewArray<float>(sample_count);
    waveforms_.push_back(call_.Object({{"samples", samples.value}, {"sampleRate", call_.Number(sample_rate_)}}));
    return utterances_.emplace_back(vocoder::Utterance{rows, {}, {}, 0, samples.view});
  }

  template <typename Kernel>
  Napi::Value Run(float alpha, const Kernel& kernel) const {
    call_.Run([&] { kernel(utterances_, sample_rate_, alpha); });
    return call_.List(waveforms_);
  }

 private:
  const Call& call_;
  int sample_rate_;
  std::size_t total_samples_ = 0;
  std::vector<vocoder::Utterance> utterances_;
  std::vector<Napi::Value> waveforms_;
};

std::vector<Argument> ReadList(const Argument& list, std::size_t length, const char* unit) {
  std::vector<Argument> items = list.List();
  list.ExpectCount(items.size(), length, unit);
  return items;
}

template <bool IsHnm>
Napi::Value Synthesis(Call& call) {
  const std::vector<Argument> items = call.Arg(0, "utterances").List();
  Batch batch(call, ReadVocoderRate(call.Arg(1, "sampleRate")));
  const float alpha = ReadAlpha(call.Arg(2, "alpha"));
  const Argument seed_list = call.Arg(3, "seeds");
  const auto seeds = seed_list.IsGiven() ? ReadList(seed_list, items.size(), "seeds") : std::vector<Argument>();
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Argument& item = items[i];
    vocoder::Utterance& utterance = batch.Add(item["melCepstrum"], item["sampleCount"].Integer(0, kMaxSignalLength));
    const int frames = utterance.mel_cepstrum.rows;
    utterance.f0 = ReadStream(item["f0"], frames);
    if (IsHnm) utterance.max_voiced_frequency = ReadStream(item["maxVoicedFrequency"], frames);
    if (!seeds.empty()) utterance.seed = seeds[i].Seed();
  }
  return batch.Run(alpha, IsHnm ? vocoder::SynthesiseHnm : vocoder::SynthesiseMlsa);
}

Napi::Value MlsaFilter(Call& call) {
  const std::vector<Argument> items = call.Arg(0, "recordings").List();
  const std::vector<Argument> mel_cepstra = ReadList(call.Arg(1, "melCepstra"), items.size(), "matrices");
  const float alpha = ReadAlpha(call.Arg(2, "alpha"));
  if (items.empty()) return call.List({});

  const int shared_rate = ReadVocoderRate(items[0]["sampleRate"]);
  Batch batch(call, shared_rate);
  std::vector<Span<const float>> inputs;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const vocoder::Audio audio = ReadVocoderAudio(items[i]);
    items[i].ExpectCount(audio.sample_rate, shared_rate, "Hz, as the first recording has,");
    batch.Add(mel_cepstra[i], audio.samples.size());
    inputs.push_back(audio.samples);
  }
  return batch.Run(alpha, [&](Span<const vocoder::Utterance> utterances, int sample_rate, float all_pass) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      std::copy(inputs[i].begin(), inputs[i].end(), utterances[i].samples.begin());
    }
    vocoder::FilterMlsa(utterances, sample_rate, all_pass);
  });
}

}  // namespace

void RegisterVocoderSynthesis(Napi::Object exports) {
  Export(exports, "mlsaSynthesis", Synthesis<false>);
  Export(exports, "hnmSynthesis", Synthesis<true>);
  Export(exports, "mlsaFilter", MlsaFilter);
}

}  // namespace voxproof::binding
