import { Option, type Command } from 'commander';
import {
  CONVERSION_DEFAULTS,
  conversionMethods,
  trainConversion,
  type ConversionOptions,
} from '../../attack/single-files.js';
import { vocoderNames } from '../../attack/vocoder.js';
import { VoxproofError } from '../../runtime/error.js';
import { withAudioOutput, writeAudio, type AudioOutputOptions } from '../audio-output.js';
import { seed } from '../options.js';

interface Options extends ConversionOptions, AudioOutputOptions {
  source: string[];
  target: string[];
}

export function define(command: Command): void {
  withAudioOutput(command)
    .description("turn a recording into another speaker's voice, with both speakers' consent")
    .usage('<recording> --source <files...> --target <files...> --out <file> [options]')
    .argument('<recording>', 'the source speaker, saying anything')
    .requiredOption('--source <files...>', 'training recordings of the source speaker')
    .requiredOption('--target <files...>', 'the target speaker, saying the same words in the same order')
    .addOption(
      new Option('--method <name>', 'how to convert').choices(conversionMethods).default(CONVERSION_DEFAULTS.method),
    )
    .addOption(
      new Option('--vocoder <name>', 'what makes the waveform')
        .choices(vocoderNames)
        .default(CONVERSION_DEFAULTS.vocoder),
    )
    .option('--seed <n>', "for training and for the vocoder's noise", seed, CONVERSION_DEFAULTS.seed)
    .action(async (path: string, options: Options) => {
      const { source, target } = options;
      if (source.length !== target.length) {
        throw new VoxproofError(
          'INVALID_ARGUMENT',
          `--source and --target must name equally many files, but they name ${source.length} and ${target.length}`,
        );
      }
      const recordings = source.map((_, i) => ({ source: { path: source[i] }, target: { path: target[i] } }));
      await writeAudio(options, [path, ...source, ...target], async () => {
        const convert = await trainConversion(recordings, options);
        return convert({ path });
      });
    });
}
