import type { Command } from 'commander';
import { listImpulseResponses, replayRecording, type ReplayOptions } from '../../attack/index.js';
import { withAudioOutput, writeAudio, type AudioOutputOptions } from '../audio-output.js';
import { seed } from '../options.js';

export function define(command: Command): void {
  withAudioOutput(command)
    .description('play a recording through a simulated loudspeaker, room and microphone')
    .argument('<recording>', 'the audio file to replay')
    .option('--impulse-responses <folder>', 'measured ones, in its loudspeakers/, rooms/ and microphones/')
    .option('--seed <n>', 'chooses the loudspeaker, room and microphone', seed, 0)
    .action(async (path: string, options: ReplayOptions & AudioOutputOptions) => {
      const responses = options.impulseResponses ? await listImpulseResponses(options.impulseResponses) : [];
      await writeAudio(options, [path, ...responses], () => replayRecording({ path }, options));
    });
}
