// Compiled as both ESM and CommonJS, beside a re-export of every subpath.
import { createVerifier, type Decision } from 'voxproof';
import { melCepstrum } from 'voxproof/dsp';

export async function logIn(attempt: Uint8Array): Promise<Decision> {
  const verifier = await createVerifier();
  // @ts-expect-error A bare string is not audio.
  await verifier.verify('alice', 'attempt.wav');
  return verifier.verify('alice', attempt);
}

export const analyse = (samples: Float32Array): Float32Array => melCepstrum({ samples, sampleRate: 16000 }).data;
