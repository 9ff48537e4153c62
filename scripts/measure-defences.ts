// The defences' figures that a study cannot give. Needs ffmpeg. docs/defences.md has the commands.
import { Argument, Command } from 'commander';
import { loadImpulseResponses } from '../lib/attack/index.js';
import { measureChallenge } from './measure-defences/challenge.js';
import { loadSpeakers } from './measure-defences/speakers.js';
import { measureFingerprint } from './measure-defences/fingerprint.js';

const measures = { fingerprint: measureFingerprint, challenge: measureChallenge };

await new Command()
  .addArgument(new Argument('<defence>').choices(Object.keys(measures)))
  .argument('<manifest>', 'single words, several takes of each')
  .option('--background', 'measure the background speakers, as for tuning, in place of the tested ones')
  .option('--impulse-responses <folder>', 'measured responses, in place of generated ones')
  .action(
    async (
      defence: keyof typeof measures,
      manifest: string,
      options: { background?: boolean; impulseResponses?: string },
    ) => {
      const responses = options.impulseResponses ? await loadImpulseResponses(options.impulseResponses) : undefined;
      await measures[defence](await loadSpeakers(manifest, options.background ?? false), responses);
    },
  )
  .parseAsync();
