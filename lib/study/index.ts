export type { Countermeasure } from '../defence/countermeasure.js';
export type { System, TrainingRecording } from '../speaker/system.js';
export { addOutsideScores, type OutsideScores } from './export/outside-scores.js';
export type { StudyOptions, StudyProgress } from './options.js';
export { startWorker, type WorkerOptions } from './queue/worker.js';
export { recipes, type Recipe, type RecipeChanges } from './recipe.js';
export { readResults } from './results/results-file.js';
export type { GenderGroup, ResultDetail, ResultRow, StudyResults } from './results/schema.js';
export { runStudy } from './run-study.js';
