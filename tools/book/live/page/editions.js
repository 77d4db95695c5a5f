// Moves work from an earlier edition of the lessons into this one, with the Python that JupyterLite
// and the launcher use for it.

import { editionOf } from "./cells.js";
import { button } from "./dom.js";
import { say, unsay } from "./notices.js";
import { LESSONS, fetchPublished, isUpToDate, publishedEdition } from "./published.js";
import { Python } from "./python.js";
import { STORAGE, withFiles } from "./storage.js";

const EARLIER = "earlier-editions/";
const EXTRA_COPY = /-(new-edition|from-notebooks)(-\d+)?\.ipynb$/; // as in earlier_formats/copies.py

const reload = () => button("Reload", () => location.reload());

export function sayThatPageIsOld() {
  const words = "The course has a new edition, and your work is safe. Reload this page to see both.";
  say("edition", words, reload());
}

/** Resolves to true if any file was changed. */
export async function moveEarlierWork() {
  if (!(await withFiles("readonly", needsMoving).catch(() => false))) return false;
  const python = new Python("");
  try {
    if (!(await isUpToDate())) {
      sayThatPageIsOld(); // and it mustn't move their work backwards
      return false;
    }
    say("edition", "The course has a new edition. We're moving your work into it, which takes a moment…");
    // A page on plain http has no locks. There, `move` still notices what another tab has saved.
    const report = await (navigator.locks?.request(`${STORAGE} editions`, () => move(python)) ?? move(python));
    if (report) say("edition", report);
    else unsay("edition");
    return true;
  } catch (error) {
    console.error(error);
    const words =
      "Your work from another edition of the course is safe, but it can't be shown here just now. " +
      "Reload this page when you're online. Anything that you do meanwhile is kept too.";
    say("edition", words, reload());
    return false;
  } finally {
    python.stop("finished");
  }
}

async function needsMoving(files) {
  for (const path of await files.paths()) {
    if (path === `${EARLIER}unfinished-update.json`) return true;
    const lesson = path.replace(EXTRA_COPY, ".ipynb");
    const notebook = LESSONS.includes(lesson) && (await files.read(path)).content;
    if (notebook?.cells && (path !== lesson || editionOf(notebook) !== publishedEdition(lesson))) return true;
  }
  return false;
}

async function move(python) {
  const texts = LESSONS.map(async (lesson) => [lesson, JSON.stringify(await fetchPublished(lesson))]);
  const lessons = Object.fromEntries(await Promise.all(texts));
  for (;;) {
    const before = await withFiles("readonly", filesToMove);
    const request = { lessons, files: before };
    const { steps, report } = await python.ask("nimlib.study.browser_editions.plan", request, { quiet: true });
    const isDone = await withFiles("readwrite", async (files) => {
      if (JSON.stringify(await filesToMove(files)) !== JSON.stringify(before)) return false;
      for (const { path, text } of steps) {
        await (text === null ? files.remove(path) : files.write(path, JSON.parse(text)));
      }
      return true;
    });
    if (isDone) return report;
  }
}

async function filesToMove(files) {
  const matters = (path) => path.startsWith(EARLIER) || /^[^/]+\.ipynb$/.test(path);
  const found = await Promise.all((await files.paths()).filter(matters).map((path) => files.read(path)));
  return found
    .filter(({ type }) => type !== "directory")
    .map(({ path, last_modified, content }) => ({ path, last_modified, text: JSON.stringify(content) }));
}
