import type { Command } from 'commander';
import type { StudyOptions } from '../../study/options.js';
import { attackNames } from '../../study/plan/conditions.js';
import { integer, listOf, overwriteOption, seedOption, threadsOption } from '../options.js';
import { runAndPublish } from '../run-study.js';

export function define(command: Command): void {
  command
    .description('train verifiers on a corpus, attack them, and measure the damage')
    .argument('<manifest>', 'a CSV manifest, or the folder of RSR2015')
    .requiredOption('--out <dir>', 'where the report, results.json and score files go')
    .option('--recipe <name>', 'wu2013, wu2016, default, or a YAML or JSON file', 'default')
    .option(
      '--systems <list>',
      "td-gmm, td-hmm, ti-gmm, default, or .js modules (default: the recipe's)",
      listOf(String),
    )
    .option('--attacks <list>', `none, or any of ${attackNames.join(', ')} (default: the recipe's)`, listOf(String))
    .option('--train-sizes <list>', 'numbers of parallel utterances to train conversion on', listOf(integer(1)))
    .option('--max-pairs <n>', 'convert only a seeded sample of impostor-target pairs', integer(1))
    .option('--impulse-responses <dir>', 'replay through loudspeakers/, rooms/ and microphones/ in this folder')
    .option('--wrong-phrase', 'add trials of the target saying another pass-phrase')
    .option('--model <file>', "evaluate a stored model, or 'bundled', in place of training the default system")
    .option('--thresholds-from <dir>', "apply an earlier study's thresholds")
    .option('--defences', 'measure every row again behind the built-in countermeasures')
    .option('--detector <file>', 'a stored detector for --defences, in place of the bundled one')
    .option('--countermeasures <list>', '.js modules to measure as defences', listOf(String))
    .option('--export', 'save the attack audio and Kaldi-style lists, for scoring elsewhere')
    .addOption(overwriteOption())
    .addOption(threadsOption())
    .option('--queue <url>', 'run the shards on "voxproof worker" processes, through this Redis')
    .addOption(seedOption())
    .action((manifest: string, options: Omit<StudyOptions, 'manifest'>) => runAndPublish({ manifest, ...options }));
}
