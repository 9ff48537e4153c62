/** Finite scores turned into their best log-likelihood ratios by pooling adjacent violators. */
export function calibrateByPooling(genuine: number[], impostor: number[]) {
  const pools: { targets: number; others: number }[] = [];
  for (const score of [...new Set([...genuine, ...impostor])].sort((a, b) => a - b)) {
    const pool = {
      targets: genuine.filter((other) => other === score).length,
      others: impostor.filter((other) => other === score).length,
    };
    while (pools.length > 0 && pools.at(-1)!.targets * pool.others >= pool.targets * pools.at(-1)!.others) {
      const below = pools.pop()!;
      pool.targets += below.targets;
      pool.others += below.others;
    }
    pools.push(pool);
  }
  const ratios = pools.map(({ targets, others }) => Math.log(targets / genuine.length / (others / impostor.length)));
  return {
    genuine: pools.flatMap(({ targets }, pool) => Array<number>(targets).fill(ratios[pool])),
    impostor: pools.flatMap(({ others }, pool) => Array<number>(others).fill(ratios[pool])),
  };
}

export function plainCllr({ genuine, impostor }: { genuine: number[]; impostor: number[] }): number {
  const meanBits = (scores: number[], sign: number) =>
    scores.reduce((sum, score) => sum + Math.log2(1 + Math.exp(sign * score)), 0) / scores.length;
  return (meanBits(genuine, -1) + meanBits(impostor, 1)) / 2;
}
