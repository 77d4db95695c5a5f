// The reader's work in one lesson. It's kept in the notebook that JupyterLite opens for that lesson.
//
// A part of the page that takes work is a *place*: `{cell, name}`, the id of its cell and the name of
// its exercise, if it has one. A change is made to that one cell in the notebook as it's stored at
// that moment, so whatever another tab has done in the other cells stays.

import { editionOf, sourceOf } from "./cells.js";
import { button, element, handOver } from "./dom.js";
import { sayThatPageIsOld } from "./editions.js";
import { say, unsay } from "./notices.js";
import { fetchPublished, inLite, publishedEdition } from "./published.js";
import { saveAlone, whenChangedElsewhere, withFiles } from "./storage.js";

const LOCAL_KERNEL = { name: "python3", display_name: "Python 3 (ipykernel)", language: "python" };

export class Work {
  #stored; // the notebook when we last looked, or undefined if there was none
  #published; // a promise
  #unsaved = []; // edits, the oldest first
  #seen = new Map(); // for each place, the source that it last showed or saved
  #watchers = [];
  #queue = Promise.resolve();
  #expected;
  #hasFailed = false;

  /** `file` is the name of the lesson's notebook. */
  constructor(file) {
    this.file = file;
    whenChangedElsewhere(() => this.catchUp());
    addEventListener("online", () => this.#save());
    addEventListener("beforeunload", (event) => this.#unsaved.some(isTyping) && event.preventDefault());
  }

  /** `show(cell)` is called with the saved cell, or undefined, whenever it may have changed. */
  watch(place, show) {
    this.watchNotebook((notebook) => {
      if (this.#unsaved.some((edit) => edit.place === place)) return;
      const cell = findCell(notebook, place);
      this.#seen.set(place, cell && sourceOf(cell));
      show(cell);
    });
  }

  watchNotebook(show) {
    this.#watchers.push(show);
  }

  /** Save a new `source` for a place's cell, or any other `change(cell)`, or both. */
  edit(place, { source, change }) {
    this.#unsaved.push({ place, source, change });
    this.#save();
  }

  /** Show what is stored now. */
  catchUp() {
    return this.#inTurn(async () => {
      const home = await withFiles("readonly", (files) => this.#findHome(files)).catch(() => ({}));
      if (this.#hasMovedOn(home)) sayThatPageIsOld();
      else this.#show(home.notebook);
    });
  }

  published() {
    this.#published ??= fetchPublished(this.file).catch((error) => {
      this.#published = undefined; // so that it's tried again
      throw error;
    });
    return this.#published;
  }

  /** The `code` of each cell above a place, and whether it `isOwn`: written or changed by the reader. */
  async codeAbove(place) {
    const [notebook, published] = await Promise.all([this.#current(), this.published()]);
    const cell = cellFor(notebook, place, published);
    const above = notebook.cells.slice(0, notebook.cells.indexOf(cell)).filter((cell) => cell.cell_type === "code");
    const asPublished = new Set(published.cells.map(sourceOf));
    return above.map(sourceOf).map((code) => ({ code, isOwn: !asPublished.has(code) }));
  }

  /** A download will wait for this promise, which is about to make an edit. */
  expect(promise) {
    this.#expected = Promise.allSettled([this.#expected, promise]);
  }

  async download() {
    await this.#expected;
    await this.catchUp();
    const notebook = await this.#current().catch(() => undefined);
    if (!notebook) return say("download", "The lesson's file couldn't be fetched. Try again when you're online.");
    notebook.metadata.kernelspec = LOCAL_KERNEL;
    handOver(this.file, "application/x-ipynb+json", `${JSON.stringify(notebook, null, 1)}\n`);
  }

  async #current() {
    const published = await this.published();
    const notebook = structuredClone(this.#stored ?? published);
    applyEdits(this.#unsaved, notebook, published);
    return notebook;
  }

  #inTurn(task) {
    return (this.#queue = this.#queue.then(task).catch(console.error));
  }

  #show(notebook) {
    this.#stored = notebook;
    for (const show of this.#watchers) show(notebook);
  }

  // If the lesson's own name holds another edition, we work in a copy, which editions.js merges later.
  async #findHome(files) {
    for (let number = 0; ; number++) {
      const path = number ? labelled(this.file, "new-edition", number) : this.file;
      const notebook = (await files.read(path))?.content;
      if (notebook === undefined || editionOf(notebook) === publishedEdition(this.file)) return { path, notebook };
    }
  }

  /** Has another tab moved the work that this page is showing into a newer edition? */
  #hasMovedOn({ path, notebook }) {
    return this.#stored && !notebook && path !== this.file;
  }

  #save() {
    this.#inTurn(async () => {
      if (!this.#unsaved.length) return;
      try {
        await this.#write(await this.published(), [...this.#unsaved]);
        this.#hasFailed = false;
        unsay("saving");
      } catch (error) {
        console.error(error);
        if (!this.#hasFailed) this.#sayNotSaved();
        this.#hasFailed = true;
      }
    });
  }

  async #write(published, edits) {
    const { notebook, otherVersion } = await saveAlone(async (files) => {
      const home = await this.#findHome(files);
      if (this.#hasMovedOn(home)) sayThatPageIsOld();
      const notebook = home.notebook ?? structuredClone(published);
      const clashes = edits.some((edit) => this.#wouldOverwrite(edit, notebook, published));
      const otherVersion = clashes && (await keepCopy(files, this.file, "other-tab", notebook));
      applyEdits(edits, notebook, published);
      await files.write(home.path, notebook);
      return { notebook, otherVersion };
    });
    this.#unsaved.splice(0, edits.length);
    for (const { place, source } of edits.filter(isTyping)) this.#seen.set(place, source);
    this.#show(notebook);
    if (otherVersion) {
      const words = `This answer was also changed in another tab. That version is kept as ${otherVersion}.`;
      say("tabs", words, element("a", { className: "nim-button", href: inLite(otherVersion) }, "Open it"));
    }
  }

  /** Would the edit replace something that was written elsewhere, and that this page hasn't shown? */
  #wouldOverwrite(edit, notebook, published) {
    const cell = findCell(notebook, edit.place);
    const harmless = [edit.source, this.#seen.get(edit.place), sourceOf(findCell(published, edit.place))];
    return isTyping(edit) && cell !== undefined && !harmless.includes(sourceOf(cell));
  }

  #sayNotSaved() {
    const words =
      "Your work couldn't be saved in this browser. Its storage may be full or switched off, or you may " +
      "be offline. Download your work before you leave this page.";
    say("saving", words, button("Download my work", () => this.download()));
  }
}

const isTyping = (edit) => edit.source !== undefined;

function applyEdits(edits, notebook, published) {
  for (const { place, source, change } of edits) {
    const cell = cellFor(notebook, place, published);
    if (source !== undefined) cell.source = source;
    change?.(cell);
  }
}

// Some editors give cells new ids, so an exercise is also known by its check.
function findCell(notebook, { cell: id, name }) {
  const cells = notebook?.cells ?? [];
  const checksIt = (cell) => cell.cell_type === "code" && sourceOf(cell).includes(`exercise("${name}").check(`);
  return cells.find((cell) => cell.id === id) ?? cells.findLast(checksIt);
}

// A cell that was deleted in the notebook comes back where it was.
function cellFor(notebook, place, published) {
  if (!findCell(notebook, place)) {
    const index = published.cells.findIndex((cell) => cell.id === place.cell);
    const later = new Set(published.cells.slice(index).map((cell) => cell.id));
    const next = notebook.cells.findIndex((cell) => later.has(cell.id));
    notebook.cells.splice(next < 0 ? notebook.cells.length : next, 0, structuredClone(published.cells[index]));
  }
  return findCell(notebook, place);
}

// NAME-label.ipynb, then NAME-label-2.ipynb and so on.
function labelled(file, label, number) {
  return file.replace(/\.ipynb$/, `-${label}${number > 1 ? `-${number}` : ""}.ipynb`);
}

async function keepCopy(files, file, label, notebook) {
  const taken = await files.paths();
  let number = 1;
  while (taken.includes(labelled(file, label, number))) number++;
  await files.write(labelled(file, label, number), notebook);
  return labelled(file, label, number);
}
