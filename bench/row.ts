import type * as dsp from 'voxproof/dsp';
import * as alignment from '../test/reference/model/alignment.js';
import * as gmm from '../test/reference/model/gmm.js';
import * as regression from '../test/reference/model/regression.js';
import * as scoring from '../test/reference/model/scoring.js';
import * as signal from '../test/reference/signal/index.js';
import * as vocoder from '../test/reference/vocoder/index.js';
import type { Check, Values } from './checks.js';

/** The plain TypeScript twins of the kernels, under the kernels' names. */
export const twins = { ...alignment, ...gmm, ...regression, ...scoring, ...signal, ...vocoder };

export type Kernels = Pick<typeof twins, keyof typeof twins & keyof typeof dsp>;
type Awaitable<Value> = Value | Promise<Value>;

/** `work` is timed. `answer` is not: it turns the result into the numbers that are compared. */
export interface Task<Result = unknown> {
  work(): Awaitable<Result>;
  answer(result: Result): Values;
  close?(): Promise<void>;
}

export const task = <Result>(work: Task<Result>['work'], answer: Task<Result>['answer']): Task => ({ work, answer });

/** For work that gives an array or a matrix. */
export const dataTask = (work: () => Values | { data: Values }): Task =>
  task(work, (result) => ('data' in result ? result.data : result));

export interface Peer<Input> {
  /** A task in this process, or 'module.function' under peers/. */
  task: string | ((input: Input) => Awaitable<Task>);
  /** The least that the peer's time over ours should be. */
  target?: number;
  /** For a peer whose method differs, in place of the row's. */
  check?: Check;
}

interface Common<Input> {
  id: string;
  title: string;
  /** Seeded plain data. Every contender gets the same. */
  input(): Awaitable<Input>;
  check?: Check;
  peers?: Record<string, Peer<Input>>;
  /** How many pieces of work one call does. Times are given for one. */
  items?: number;
  /** The floating-point operations that one piece needs, where they are the limit. */
  flops?: number;
  /** Left out of a quick run. */
  slow?: boolean;
}

/** A kernel's task takes our kernels or their twins. A job's has no twin. */
export type Row<Input = unknown> = Common<Input> &
  ({ kernel(input: Input, kernels: Kernels): Task } | { job(input: Input): Awaitable<Task> });

export const row = <Input>(entry: Row<Input>): Row => entry as Row;

/** Every kernel should beat its twin by this much. */
export const TWIN_TARGET = 10;
export const TWIN = 'plain TypeScript';
