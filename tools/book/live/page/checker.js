// The Python that checks answers. It's apart from the boards', so stopping it spoils no game.

import { Python } from "./python.js";

export const LIMIT = 30; // seconds, for an answer that Python itself can't interrupt

const python = new Python("", LIMIT);
let isPrepared = false;

/** Get ready to check an exercise, so that its verdict comes at once. */
export async function prepare(work, exercise) {
  if (isPrepared && python.running) return;
  isPrepared = true;
  await ask("prepare", work, exercise, { source: exercise.source }, { quiet: true });
}

/** `answer` is `{source}`, or `{typed, around}`. answers.py says what comes back. */
export const check = (work, exercise, answer) => ask("check", work, exercise, answer);

/** The source of the cell for a typed answer, without checking it. */
export const read = (work, exercise, answer) => ask("read", work, exercise, answer, { quiet: true });

async function ask(job, work, exercise, answer, options) {
  const request = { name: exercise.name, above: await work.codeAbove(exercise), ...answer };
  return python.ask(`tools.book.live.answers.${job}`, request, options);
}

export const stopChecking = () => python.stop("stopped");
