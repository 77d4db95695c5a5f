// Verdicts arrive with a cell's outputs, which Run All, a restart or a menu can wipe at any time.
// So each one is copied into the cell's metadata.

import { KEY, checksum, listIn, recall, remember, withVerdict } from "./work.js";

const watched = new WeakSet();

export function keepVerdicts(notebook) {
  const watchCells = () => {
    for (const cell of notebook.cells) {
      if (cell.outputs && !watched.has(cell)) watch(cell);
    }
  };
  notebook.cells.changed.connect(watchCells);
  watchCells();
}

// Nothing is written until the outputs change, so that opening a notebook doesn't modify it.
function watch(cell) {
  watched.add(cell);
  let opening = verdictsShown(cell).filter((verdict) => verdict?.checksum !== undefined);
  if (!opening.length && !cell.getMetadata(KEY)) opening = verdictsInWords(cell);
  cell.outputs.changed.connect(() => {
    let kept = recall(cell, "verdicts");
    for (const verdict of [...opening, ...verdictsShown(cell)]) {
      // A click on a choice has just rewritten the cell, so its verdict comes with no checksum.
      kept = withVerdict(kept, { checksum: checksum(cell.sharedModel.source), ...verdict });
    }
    opening = [];
    remember(cell, "verdicts", kept);
  });
}

function outputsOf(cell) {
  return Array.from({ length: cell.outputs.length }, (_, index) => cell.outputs.get(index));
}

function verdictsShown(cell) {
  return outputsOf(cell).flatMap((output) => listIn(output.metadata[KEY], "verdicts"));
}

// Versions 0.1 and 0.2 saved only a verdict's words. This reads them as earlier_formats/verdicts.py does.
const CHECK = /^[^#\n]*exercise\(\s*["']([\w-]+)["']\s*\)\s*\.check\(/gm;
const WORDS = /^(✓ Correct|✓ Checked by you|✗ Not yet|Interrupted|Not (?:attempted|checked|finished))\./gm;
const STATUSES = { "✓ Correct": "correct", "✓ Checked by you": "self-checked", "✗ Not yet": "wrong" };

function verdictsInWords(cell) {
  const code = cell.sharedModel.source;
  const names = [...code.matchAll(CHECK)].map((found) => found[1]);
  if (!names.length) return [];
  const texts = cell.outputs.toJSON().map((output) => output.text ?? output.data?.["text/plain"] ?? "");
  const words = [...texts.map((text) => [text].flat().join("")).join("\n").matchAll(WORDS)];
  const verdicts = [];
  while (names.length && words.length) {
    verdicts.unshift({ name: names.pop(), status: STATUSES[words.pop()[1]], checksum: checksum(code) });
  }
  return verdicts.filter((verdict) => verdict.status);
}
