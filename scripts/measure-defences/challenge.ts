import { checkAnswer, makeWordTemplate, type WordTemplate } from '../../lib/defence/index.js';
import { chunked, groupBy } from '../../lib/runtime/collections.js';
import { Random } from '../../lib/runtime/random.js';
import { readSpeakerModel, thresholdFor } from '../../lib/speaker/default/index.js';
import { joined, percent, shareOf, trimmed } from './alterations.js';
import { usable, type Material } from './speakers.js';

const VOCABULARY = 10;
const PROMPTED_WORDS = 4;
const ANSWERS_A_VOCABULARY = 25;
const UNUSABLE = { score: -Infinity, phraseMatched: false };

/** Prompts that the spoken words do not answer. */
function wrongPrompts(spoken: number[], random: Random): Record<string, number[]> {
  const words = [...Array(VOCABULARY).keys()];
  const unspoken = random.pick(words.filter((word) => !spoken.includes(word)));
  const place = random.integer(PROMPTED_WORDS);
  const next = (place + 1) % PROMPTED_WORDS;
  let other = spoken;
  while (other.join() === spoken.join()) other = random.sample(words, PROMPTED_WORDS);
  return {
    'another challenge': other,
    'one word wrong': spoken.with(place, unspoken),
    'two words swapped': spoken.with(place, spoken[next]).with(next, spoken[place]),
    'one word missing': spoken.toSpliced(place, 0, unspoken),
    'one word too many': spoken.toSpliced(place, 1),
  };
}

export async function measureChallenge({ speakers }: Material): Promise<void> {
  const model = await readSpeakerModel();
  const threshold = thresholdFor(model);
  const vocabularies = speakers.map(({ phrases }) =>
    chunked(
      phrases.map(({ enrol }) => makeWordTemplate(model, enrol.flatMap(usable))),
      VOCABULARY,
    ),
  );

  const joinings = {
    'with pauses': (take: Float32Array) => take,
    'without pauses': (take: Float32Array) => trimmed(take, 25),
  };
  for (const [joining, cut] of Object.entries(joinings)) {
    const random = new Random(1);
    const trials: { kind: string; isVoice: boolean; areWords: boolean }[] = [];
    for (const [index, speaker] of speakers.entries()) {
      const own = vocabularies[index];
      const victims = vocabularies.filter((_, other) => other !== index && speakers[other].gender === speaker.gender);
      for (const [set, phrases] of chunked(speaker.phrases, VOCABULARY).entries()) {
        for (let answer = 0; answer < ANSWERS_A_VOCABULARY; answer++) {
          const spoken = random.sample([...phrases.keys()], PROMPTED_WORDS);
          const [features] = usable(joined(spoken.map((word) => cut(random.pick(phrases[word].test)))));
          const attempt = (kind: string, vocabulary: WordTemplate[], prompt: number[]): void => {
            const { score, phraseMatched } = features ? checkAnswer(model, features, vocabulary, prompt) : UNUSABLE;
            trials.push({ kind, isVoice: score >= threshold, areWords: phraseMatched });
          };
          attempt('the right answer', own[set], spoken);
          attempt('an impostor', random.pick(victims)[set], spoken);
          attempt('words never enrolled', own[(set + 1) % own.length], spoken);
          for (const [kind, prompt] of Object.entries(wrongPrompts(spoken, random))) attempt(kind, own[set], prompt);
        }
      }
    }
    console.log(`Answers ${joining}`);
    console.table(
      [...groupBy(trials, ({ kind }) => kind)].map(([kind, own]) => ({
        kind,
        trials: own.length,
        'voice passes': percent(shareOf(own, ({ isVoice }) => isVoice)),
        'words pass': percent(shareOf(own, ({ areWords }) => areWords)),
        accepted: percent(shareOf(own, ({ isVoice, areWords }) => isVoice && areWords)),
      })),
    );
  }
}
