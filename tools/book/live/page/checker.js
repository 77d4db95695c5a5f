// The Python that checks answers. It's apart from the boards', so stopping it spoils no game.

import { Python } from "./python.js";

export const LIMIT = 30; // seconds, for an answer that Python itself can't interrupt

const python = new Python("", LIMIT);
let isPrepared = false;

/** Get ready to check an exercise, so that its verdict comes at once. */
export async function prepare(work, exercise) {
  if (isPrepared && python.running) return;
  isPrepared = true;
  const request = { name: exercise.name, source: exercise.source, above: await work.codeAbove(exercise) };
  await python.ask("tools.book.live.answers.prepare", request, { quiet: true });
}

/** `answer` is `{source}`, or `{typed, around}`. answers.py says what comes back. */
export async function check(work, exercise, answer) {
  const request = { name: exercise.name, above: await work.codeAbove(exercise), ...answer };
  return python.ask("tools.book.live.answers.check", request);
}

export const stopChecking = () => python.stop("stopped");
