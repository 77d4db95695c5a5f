// The work in a cell of a saved notebook. nimlib/study/work.py describes the format.

import { KEY, checksum, listIn, withVerdict } from "../../../../nimlib/jupyter/extension/work.js";

export const sourceOf = (cell) => [cell.source].flat().join("");
export const editionOf = (notebook) => notebook?.cells && notebook.metadata?.["nim-course"]?.edition;
export const choicesIn = (cell) => listIn(cell.metadata?.[KEY], "choices");
export const isSolved = (status) => status === "correct" || status === "self-checked";

function verdictsIn(cell) {
  const verdicts = [cell, ...(cell.outputs ?? [])].flatMap((holder) => listIn(holder.metadata?.[KEY], "verdicts"));
  return verdicts.filter((verdict) => verdict?.name); // a person can edit metadata
}

/** The status of each exercise that was checked in the cell, unless its code has changed since. */
export function statusesIn(cell) {
  const statuses = new Map();
  for (const verdict of verdictsIn(cell)) {
    // Running out of time doesn't take back what an earlier check found.
    const isOverruled = verdict.status === "too slow" && statuses.has(verdict.name);
    if (verdict.checksum === checksum(sourceOf(cell)) && !isOverruled) statuses.set(verdict.name, verdict.status);
  }
  return statuses;
}

/** The names of the exercises that are solved in a notebook. */
export function solvedIn(notebook) {
  const statuses = (notebook?.cells ?? []).flatMap((cell) => [...statusesIn(cell)]);
  return new Set(statuses.filter(([, status]) => isSolved(status)).map(([name]) => name));
}

export function addChoice(cell, choice) {
  remember(cell, "choices", [...new Set([...choicesIn(cell), choice])]);
}

/** Record what the checker said of `source`. `output` is what a notebook would show. */
export function addResult(cell, { source, verdicts, output }) {
  const stamped = verdicts.map((verdict) => ({ ...verdict, checksum: checksum(source) }));
  const all = [...verdictsIn(cell), ...stamped].reduce(withVerdict, []);
  if (all.length) remember(cell, "verdicts", all);
  cell.outputs = source === sourceOf(cell) ? [{ output_type: "display_data", data: output, metadata: {} }] : [];
}

function remember(cell, field, list) {
  cell.metadata[KEY] = { ...cell.metadata[KEY], [field]: list };
}
