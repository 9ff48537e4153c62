/** Scored trials, as columns. Speakers are given by their place in a list. */
export class Trials {
  /** -Infinity is a failure to acquire. */
  readonly scores: number[] = [];
  readonly claimed: number[] = [];
  readonly source: number[] = [];
  /** Below zero where a countermeasure rejects the trial. */
  readonly margins: number[] = [];

  get count(): number {
    return this.scores.length;
  }

  add(score: number, claimed: number, source: number, margin = 0): void {
    this.scores.push(score);
    this.claimed.push(claimed);
    this.source.push(source);
    this.margins.push(margin);
  }

  /** The trials against the speakers that `isClaimed` accepts. */
  against(isClaimed: (speaker: number) => boolean): Trials {
    const kept = new Trials();
    this.claimed.forEach((claimed, i) => {
      if (isClaimed(claimed)) kept.add(this.scores[i], claimed, this.source[i], this.margins[i]);
    });
    return kept;
  }

  /** With those that a countermeasure rejects scored below every threshold. */
  defended(): Pick<Trials, 'scores' | 'claimed' | 'source'> {
    return { ...this, scores: this.scores.map((score, i) => (this.margins[i] >= 0 ? score : -Infinity)) };
  }
}
