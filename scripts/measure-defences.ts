// The defences' figures that a study cannot give. Needs ffmpeg. docs/defences.md has the commands.
import { Argument, Command } from 'commander';
import { loadImpulseResponses } from '../lib/attack/index.js';
import { measureChallenge } from './measure-defences/challenge.js';
import { measureChannel } from './measure-defences/channel.js';
import { measureFingerprint } from './measure-defences/fingerprint.js';
import { measureHonest } from './measure-defences/honest.js';
import { measureRebuilding } from './measure-defences/rebuilding.js';
import { loadSpeakers } from './measure-defences/speakers.js';
import { measureSpeed } from './measure-defences/speed.js';

const measures = {
  fingerprint: measureFingerprint,
  speed: measureSpeed,
  honest: measureHonest,
  rebuilding: measureRebuilding,
  challenge: measureChallenge,
  channel: measureChannel,
};

await new Command()
  .addArgument(new Argument('<measure>').choices(Object.keys(measures)))
  .argument('<manifest>', 'single words, several takes of each')
  .option('--background', 'measure the background speakers, as for tuning, in place of the tested ones')
  .option('--impulse-responses <folder>', 'measured responses, in place of generated ones')
  .action(
    async (
      measure: keyof typeof measures,
      manifest: string,
      options: { background?: boolean; impulseResponses?: string },
    ) => {
      const responses = options.impulseResponses ? await loadImpulseResponses(options.impulseResponses) : undefined;
      const background = await loadSpeakers(manifest, true);
      const speakers = options.background ? background : await loadSpeakers(manifest, false);
      await measures[measure]({ speakers, background, responses });
    },
  )
  .parseAsync();
