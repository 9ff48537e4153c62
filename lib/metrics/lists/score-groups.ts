import type { Label } from './fields.js';
import type { TrialList } from './trial-list.js';

/** A score of -Infinity is a failure to acquire. An array is empty if the file has no such trials. */
export interface LabelledScores {
  /** A countermeasure's trials are bona fide or spoofed; a verifier's are target, non-target or spoofed. */
  kind: 'verifier' | 'countermeasure';
  /** Target or bona fide trials. */
  genuine: Float64Array;
  impostor: Float64Array;
  spoof: Float64Array;
  /** The spoofed trials whose attack is named, as views of `spoof`. */
  attacks: Map<string, Float64Array>;
}

const LABELS: readonly Label[] = ['target', 'nontarget', 'bonafide', 'spoof'];
const [TARGET, NONTARGET, BONAFIDE, SPOOF] = LABELS.keys();
const MAX_ATTACKS = 1000;

/** Numbers the classes of trial: the four labels, and then each named attack. */
export class Groups {
  readonly attacks = new Map<string, number>();
  kind?: LabelledScores['kind'];

  /** Of the list's current trial. */
  of(list: TrialList): number {
    const label = list.label();
    if (label !== 'spoof') {
      const kind = label === 'bonafide' ? 'countermeasure' : 'verifier';
      if (kind !== (this.kind ??= kind)) throw list.error(`a ${label} trial cannot follow those of a ${this.kind}`);
      return LABELS.indexOf(label);
    }
    const attack = list.attack();
    if (attack === undefined) return SPOOF;
    const known = this.attacks.get(attack);
    if (known !== undefined) return known;
    if (this.attacks.size === MAX_ATTACKS) {
      throw list.error(`the limit is ${MAX_ATTACKS} attacks. If that column holds no attacks, add a header`);
    }
    this.attacks.set(attack, LABELS.length + this.attacks.size);
    return this.of(list);
  }
}

export function labelOfGroup(group: number): Label {
  return LABELS[Math.min(group, SPOOF)];
}

/** Collects scores by group. */
export class GroupedScores {
  readonly #groups: { values: Float64Array; count: number }[] = [];

  add(group: number, score: number): void {
    const list = (this.#groups[group] ??= { values: new Float64Array(8), count: 0 });
    if (list.count === list.values.length) list.values = joined([list.values], 2 * list.count);
    list.values[list.count++] = score;
  }

  labelled({ kind = 'verifier', attacks }: Groups): LabelledScores {
    const scoresOf = (group: number): Float64Array =>
      this.#groups[group]?.values.subarray(0, this.#groups[group].count) ?? new Float64Array();
    const spoof = joined([...attacks.values(), SPOOF].map(scoresOf));
    let end = 0;
    const views = [...attacks].map(
      ([name, group]) => [name, spoof.subarray(end, (end += scoresOf(group).length))] as const,
    );
    const genuine = scoresOf(kind === 'verifier' ? TARGET : BONAFIDE);
    return { kind, genuine, impostor: scoresOf(NONTARGET), spoof, attacks: new Map(views) };
  }
}

export function joined(
  parts: Float64Array[],
  length = parts.reduce((sum, part) => sum + part.length, 0),
): Float64Array {
  const whole = new Float64Array(length);
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
