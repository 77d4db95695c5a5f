// A learner's work in a cell's metadata. nimlib/study/work.py describes the format.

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

export function withVerdict(kept, verdict) {
  return [...kept.filter((old) => !replaces(verdict, old)), verdict];
}

// The last right answer is kept beside a later wrong one, since the learner may go back to it.
function replaces(verdict, old) {
  if (old?.name !== verdict.name) return false;
  return old?.status === verdict.status || (old?.checksum === verdict.checksum && verdict.status !== "too slow");
}

// The same number as `checksum` in nimlib/checking/verdicts.py: a CRC-32 of the lines that matter.
export function checksum(code) {
  const lines = code.split("\n").map((line) => line.replace(/[ \t\r]+$/, ""));
  const text = lines.filter((line) => !/^[ \t]*(#|$)/.test(line)).join("\n");
  let crc = -1;
  for (const byte of new TextEncoder().encode(text)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}
