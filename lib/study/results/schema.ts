import { z } from 'zod';

export const RESULTS_FORMAT_VERSION = 1;

const count = z.int().nonnegative();
const rate = z.number().min(0).max(1);
const interval = z.tuple([rate, rate]);
const group = z.enum(['m', 'f', 'all']);

const rowIdentity = z.object({
  system: z.string(),
  gender: group,
  /** `none` is the baseline, and `wrong-phrase` the target saying another phrase. */
  attack: z.string(),
  /** Parallel utterances, for conversion attacks. */
  trainSize: count.nullable(),
  defended: z.boolean(),
});

const row = rowIdentity.extend({
  /** Trials, with the failures to acquire, which count as rejections. */
  genuine: count,
  impostor: count,
  failedGenuine: count,
  failedImpostor: count,
  eer: rate,
  /** NIST SRE 2006 costs, not normalised. */
  minDcf: z.number(),
  /** The EER threshold of this system's and gender's baseline, unless `settings.thresholdsFrom` fixed it. */
  threshold: z.number(),
  far: rate,
  frr: rate,
  /** 95%, from a bootstrap over speakers. */
  eerInterval: interval,
  farInterval: interval,
  /** In dB. In a baseline row, between unconverted impostors and their targets. */
  mcd: z.number().nullable(),
  /** Minimum a-DCF, in spoofing rows. */
  aDcf: z.number().optional(),
  /** Minimum t-DCF (2021), in defended spoofing rows. */
  tDcf: z.number().optional(),
});

const detail = rowIdentity.extend({
  det: z.object({ far: z.array(rate), frr: z.array(rate) }),
  /** Counts in equal bins from `low` to `high`. */
  histogram: z.object({ low: z.number(), high: z.number(), genuine: z.array(count), impostor: z.array(count) }),
  /** The target speakers with the highest FAR, worst first. */
  mostExposed: z.array(z.object({ speaker: z.string(), trials: count, accepted: count })),
});

export const resultsSchema = z.object({
  formatVersion: z.literal(RESULTS_FORMAT_VERSION),
  /** The version of voxproof that ran the study. */
  version: z.string(),
  /** Changes with the settings and with the audio. */
  studyId: z.string(),
  settings: z.object({
    manifest: z.string(),
    recipe: z.string(),
    systems: z.array(z.string()),
    /** Those of `systems` whose scores were made elsewhere and added afterwards. */
    outsideSystems: z.array(z.string()).optional(),
    attacks: z.array(z.string()),
    vocoder: z.string(),
    shrinkCovariances: z.boolean(),
    frontEnd: z.record(z.string(), z.union([z.number(), z.boolean()])),
    models: z.record(z.string(), z.number()),
    maxPairs: count.nullable(),
    impulseResponses: z.string().nullable(),
    model: z.string().nullable(),
    thresholdsFrom: z.string().nullable(),
    defences: z.boolean(),
    countermeasures: z.array(z.string()),
    seed: count,
    instructionSet: z.string(),
  }),
  corpus: z.object({
    synthetic: z.boolean(),
    /** Attacks that the manifest listed as recordings. All others are simulated. */
    listedAttacks: z.array(z.string()),
    /** The most parallel utterances that a converted pair of speakers has. */
    conversionUtterances: count,
    groups: z.array(
      z.object({
        gender: group,
        backgroundSpeakers: count,
        targetSpeakers: count,
        /** By system. */
        models: z.record(z.string(), count),
      }),
    ),
    failuresToAcquire: z.array(z.object({ path: z.string(), line: count.nullable(), systems: z.array(z.string()) })),
  }),
  rows: z.array(row),
  /** What the figures draw, in the order of `rows`. */
  details: z.array(detail),
  /** One phrase of one target: genuine (`none`), then under each attack. Files are WAV, relative to the results. */
  examples: z.array(
    z.object({
      attack: z.string(),
      trainSize: count.nullable(),
      speaker: z.string(),
      target: z.string(),
      phrase: z.string(),
      file: z.string(),
    }),
  ),
});

export type StudyResults = z.infer<typeof resultsSchema>;
export type ResultRow = z.infer<typeof row>;
export type ResultDetail = z.infer<typeof detail>;
export type GenderGroup = z.infer<typeof group>;
