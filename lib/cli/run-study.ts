import { join } from 'node:path';
import cliProgress from 'cli-progress';
import { formatResults } from '../report/text-table.js';
import type { StudyResults } from '../study/results/schema.js';
import type { StudyOptions, StudyProgress } from '../study/options.js';

/** The table goes to standard output, and all else to standard error. */
export async function publish(results: StudyResults, folder: string): Promise<void> {
  console.log(formatResults(results));
  const { writeReport } = await import('../report/write-report.js');
  await writeReport(results, folder);
  console.error(`\nReport: ${join(folder, 'report.html')}`);
}

/** Runs a study with a progress bar, which shows only on a terminal. */
export async function runAndPublish(options: StudyOptions): Promise<void> {
  const { runStudy } = await import('../study/run-study.js');
  const bar = new cliProgress.SingleBar({
    format: '{stage} [{bar}] {value}/{total}, {eta_formatted} left',
    // Until a shard is done, the estimate is 0.
    formatTime: (seconds, ...style) => (seconds > 0 ? cliProgress.Format.TimeFormat(seconds, ...style) : '?'),
    clearOnComplete: true,
    etaBuffer: 200,
    linewrap: true,
  });
  let stage: string | undefined;
  const onProgress = (progress: StudyProgress): void => {
    if (progress.stage === stage) return bar.update(progress.done);
    bar.stop();
    stage = progress.stage;
    bar.start(progress.total, progress.done, { stage });
  };
  const onNotice = (message: string): void => {
    bar.stop();
    stage = undefined;
    console.error(message);
  };
  const results = await runStudy({ ...options, onProgress, onNotice }).finally(() => bar.stop());
  await publish(results, options.out);
}
