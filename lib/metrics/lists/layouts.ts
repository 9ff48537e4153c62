import { isScore, parseLabelFlag, parseLabelWord, plainWord } from './fields.js';

/** `speaker` is part of a trial's identity only if the score file has it too; `model` always is. */
const HEADER_NAMES = {
  model: ['model', 'modelid', 'enrol', 'enroll', 'enrolid', 'enrollid', 'enrolment', 'enrollment'],
  speaker: ['spk', 'speaker', 'speakerid'],
  test: ['filename', 'file', 'test', 'testid', 'trial', 'trialid', 'utt', 'uttid', 'utterance', 'segment', 'segmentid'],
  score: ['sasvscore', 'score', 'scores', 'llr', 'asvscore', 'cmscore'],
  label: ['asvlabel', 'label', 'cmlabel', 'targettype', 'key'],
  attack: ['attack', 'attacktype', 'probeattacktype'],
  subset: [],
  // ASVspoof 5's second track scores both halves of a tandem system beside the whole.
  cmScore: ['cmscore'],
  asvScore: ['asvscore'],
  // bob's CSV has no label: a trial is genuine if these agree.
  referenceSubject: ['biorefsubjectid'],
  probeSubject: ['probesubjectid'],
} satisfies Record<string, string[]>;

type Role = keyof typeof HEADER_NAMES;

/** The column that plays each role. */
export type Layout = Partial<Record<Role, number>> & { width: number };

export function hasLabels({ label, referenceSubject, probeSubject }: Layout): boolean {
  return label !== undefined || (referenceSubject !== undefined && probeSubject !== undefined);
}

export function layoutOfHeader(fields: readonly string[]): Layout | undefined {
  const names = fields.map(plainWord);
  const layout: Layout = { width: fields.length };
  for (const [role, spellings] of Object.entries(HEADER_NAMES) as [Role, string[]][]) {
    layout[role] = spellings.map((name) => names.indexOf(name)).find((column) => column >= 0);
  }
  if (layout.referenceSubject !== undefined) layout.label = undefined;
  const named = [layout.test !== undefined, layout.score !== undefined, hasLabels(layout)].filter(Boolean);
  return named.length >= 2 ? layout : undefined;
}

// A name that ends in a comma comes from splitting "a, b, 1" at its spaces.
const isName = (field: string): boolean => field !== '' && !field.endsWith(',');

/** ASVspoof 2021 splits its trials into these. */
export const isSubset = (field: string): boolean => /^(eval$|progress$|hidden)/i.test(field);

const COLUMNS = {
  model: { role: 'model', fits: isName },
  speaker: { role: 'speaker', fits: isName },
  test: { role: 'test', fits: isName },
  attack: { role: 'attack', fits: isName },
  subset: { role: 'subset', fits: isSubset },
  score: { role: 'score', fits: isScore },
  label: { role: 'label', fits: (field) => parseLabelWord(field) !== undefined },
  cmLabel: { role: 'label', fits: (field) => ['bonafide', 'spoof'].includes(parseLabelWord(field) ?? '') },
  asvLabel: { role: 'label', fits: (field) => (parseLabelWord(field) ?? 'bonafide') !== 'bonafide' },
  flag: { role: 'label', fits: (field) => parseLabelFlag(field) !== undefined },
  _: { role: undefined, fits: () => true },
} satisfies Record<string, { role?: Role; fits: (field: string) => boolean }>;

export interface Format {
  layout: Layout;
  fits(fields: readonly string[]): boolean;
}

function format(pattern: string): Format {
  const columns = pattern.split(' ').map((name) => COLUMNS[name as keyof typeof COLUMNS]);
  const layout: Layout = { width: columns.length };
  columns.forEach(({ role }, column) => role && (layout[role] = column));
  return {
    layout,
    fits: (fields) => fields.length === columns.length && columns.every(({ fits }, column) => fits(fields[column])),
  };
}

/** Files with no header. Where several fit equally well, the earliest is taken. */
export const FORMATS = [
  // Scores
  'model test score label', // voxproof's studies; the a-DCF tools
  'test attack cmLabel score', // ASVspoof 2019, countermeasure
  'model test asvLabel score',
  'attack asvLabel score', // ASVspoof 2019, verifier
  'test cmLabel score',
  'test score label',
  'flag model test score', // a VoxCeleb list with the scores appended
  'model test score flag',
  'model test score', // Kaldi; ASVspoof 2021, verifier
  'score label', // the input of Kaldi's compute-eer
  'label score',
  'flag score', // bob
  'test score', // ASVspoof 2021, countermeasure
  // Keys
  'model test label', // Kaldi
  'flag model test', // VoxCeleb
  'model test flag',
  'test label',
  'speaker test attack label', // ASVspoof 2019, verifier
  'speaker test _ attack label', // ASVspoof 2019, countermeasure
  'speaker test _ _ attack label _ subset', // ASVspoof 2021 LA
  'speaker test _ _ _ _ _ _ _ label _ subset', // ASVspoof 2021 PA
  'speaker test _ _ attack label _ subset _ _ _ _ _', // ASVspoof 2021 DF
].map(format);
