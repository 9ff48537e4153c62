// What both default defences cost genuine users. The speaker model would have rejected some of these takes anyway.
import { heardBefore, matchFingerprints } from '../../lib/defence/fingerprint.js';
import { detectorScore, readDetector } from '../../lib/defence/index.js';
import { opus, percent, shareOf, telephone, waveform, type Alteration } from './alterations.js';
import { isCopy, withFullHistory } from './fingerprint.js';
import type { Material } from './speakers.js';

const CHANNELS: Record<string, Alteration> = { unchanged: (same) => same, 'Opus, 16 kbit/s': opus, '8 kHz': telephone };

/** Each test take is an attempt, and all the other takes of its phrase are its history. */
export async function measureHonest({ speakers }: Material): Promise<void> {
  const detector = await readDetector();
  const phrases = speakers.flatMap((speaker) => speaker.phrases);
  console.table(
    Object.entries(CHANNELS).map(([channel, send]) => {
      const sent = send(phrases.flatMap(({ enrol, test }) => [...test, ...enrol])).map(waveform);
      const attempts = phrases.flatMap(({ enrol, test }) => {
        const takes = sent.splice(0, test.length + enrol.length);
        const fingerprints = takes.map(heardBefore.inspect);
        return test.map((_, take) => ({
          matches: [...matchFingerprints(fingerprints[take], fingerprints.toSpliced(take, 1))],
          synthetic: detectorScore(detector, takes[take]) < detector.threshold,
        }));
      });
      const pairs = attempts.flatMap(({ matches }) => matches);
      const byDetector = shareOf(attempts, ({ synthetic }) => synthetic);
      return {
        channel,
        attempts: attempts.length,
        fingerprints: percent(shareOf(attempts, ({ matches }) => matches.some(isCopy))),
        detector: percent(byDetector),
        either: percent(shareOf(attempts, ({ matches, synthetic }) => synthetic || matches.some(isCopy))),
        'with a full history': percent(byDetector + (1 - byDetector) * withFullHistory(shareOf(pairs, isCopy))),
      };
    }),
  );
}
