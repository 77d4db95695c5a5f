// A learner's work in a cell's metadata. nimlib/classroom/work.py describes the format.

export const KEY = "nim-work";

export function listIn(work, field) {
  return Array.isArray(work?.[field]) ? work[field] : [];
}

export function recall(cell, field) {
  return listIn(cell.getMetadata(KEY), field);
}

export function remember(cell, field, list) {
  if (JSON.stringify(list) === JSON.stringify(recall(cell, field))) return;
  cell.setMetadata(KEY, { ...cell.getMetadata(KEY), [field]: list });
}
