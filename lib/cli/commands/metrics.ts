import { extname } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { DETECTION_COSTS, Evaluation, readScores, type DetectionCosts } from '../../metrics/index.js';
import { formatSummary } from '../../metrics/summary-text.js';
import { writeWhole } from '../../runtime/files.js';
import { finiteNumber, listOf } from '../options.js';

interface Options {
  key?: string;
  asv?: string;
  asvKey?: string;
  dev?: string;
  devKey?: string;
  threshold?: number;
  costs?: DetectionCosts;
  rejectFailures?: boolean;
  det?: string;
  json?: boolean;
}

const COST_NAMES = Object.keys(DETECTION_COSTS).join(', ');

function detectionCosts(text: string): DetectionCosts {
  const named = Object.entries(DETECTION_COSTS).find(([name]) => name === text.trim().toLowerCase());
  if (named) return named[1];
  const numbers = listOf(Number)(text);
  const [targetPrior, missCost = 1, falseAcceptCost = 1] = numbers;
  if ([1, 3].includes(numbers.length) && numbers.every((value) => value > 0) && targetPrior < 1) {
    return { targetPrior, missCost, falseAcceptCost, normalised: true };
  }
  throw new InvalidArgumentError(`Expected one of ${COST_NAMES}; a target prior such as 0.05; or PRIOR,CMISS,CFA.`);
}

// This also keeps `--det scores.txt` from overwriting the scores.
function svgPath(path: string): string {
  if (extname(path).toLowerCase() === '.svg') return path;
  throw new InvalidArgumentError('Expected a file name that ends in .svg.');
}

export function define(command: Command): void {
  command
    .description("measure any verifier's or countermeasure's scores: EER, DCF, Cllr, t-DCF, a-DCF")
    .argument('<scores>', 'a score file in a Kaldi, ASVspoof, bob or voxproof format')
    .option('--key <file>', 'the labels of the trials, if the score file has none')
    .option('--asv <file>', 'scores of the verifier that this countermeasure guards, for the t-DCFs')
    .option('--asv-key <file>', 'the key of --asv')
    .option('--dev <file>', 'development scores, whose EER threshold is applied')
    .option('--dev-key <file>', 'the key of --dev')
    .addOption(new Option('--threshold <score>', 'a threshold to apply').argParser(finiteNumber).conflicts('dev'))
    .option('--costs <costs>', `for the DCFs: ${COST_NAMES}, PRIOR or PRIOR,CMISS,CFA`, detectionCosts)
    .option('--reject-failures', 'count nan scores as rejections, as a study does, instead of leaving them out')
    .option('--det <file.svg>', 'draw the DET curve', svgPath)
    .option('--json', 'print one JSON object, with rates as fractions')
    .action(async (path: string, options: Options) => {
      const { key, asv, asvKey, dev, devKey, costs, rejectFailures } = options;
      if (asvKey !== undefined && asv === undefined) command.error('error: --asv-key needs --asv');
      if (devKey !== undefined && dev === undefined) command.error('error: --dev-key needs --dev');
      const threshold =
        dev === undefined
          ? options.threshold
          : new Evaluation(await readScores(dev, { key: devKey }), { rejectFailures }).eerThreshold();
      const verifier = asv === undefined ? undefined : await readScores(asv, { key: asvKey });
      const evaluation = new Evaluation(await readScores(path, { key }), {
        threshold,
        costs,
        verifier,
        rejectFailures,
      });
      const summary = evaluation.summary();
      if (options.det) {
        const { detPlot } = await import('../../report/det-plot.js');
        await writeWhole(options.det, detPlot(evaluation.detCurves()));
      }
      console.log(options.json ? JSON.stringify(summary, null, 2) : formatSummary(summary));
    });
}
