// Taking up what another tab has done in a notebook, when this tab has changed it too.

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const idsOf = (notebook) => notebook.cells.map((cell) => cell.id);
const apartFromText = (cell) => content({ ...cell, source: "" });

/**
 * Put into `model` each change that `theirs` has made since `base`, which both started from.
 *
 * If the two have written different things in one cell, or theirs has done more than write in the
 * cells that it had, this changes nothing and returns false.
 */
function takeUp(model, base, theirs) {
  if (edition(theirs) !== edition(base) || !same(idsOf(theirs), idsOf(base))) return false;
  const mine = new Map([...model.cells].map((cell) => [cell.id, cell]));
  const changes = theirs.cells
    .map((now, index) => ({ now, before: base.cells[index], cell: mine.get(now.id) }))
    .filter(({ now, before }) => !same([content(now), now.metadata[WORK]], [content(before), before.metadata[WORK]]));
  const fits = ({ now, before, cell }) =>
    cell?.type === now.cell_type &&
    same(apartFromText(now), apartFromText(before)) &&
    new Set([text(before), text(now), cell.sharedModel.source]).size < 3;
  if (!changes.every(fits)) return false;

  for (const { now, before, cell } of changes) {
    if (text(now) !== text(before) && text(now) !== cell.sharedModel.source) {
      cell.sharedModel.source = text(now);
      cell.outputs?.clear(); // they were about the earlier text
    }
    if (now.metadata[WORK]) cell.setMetadata(WORK, bothLots(cell.getMetadata(WORK), now.metadata[WORK]));
  }
  return true;
}

// The verdicts and choices of two tabs. The newest comes last, and we take theirs to be newer.
function bothLots(mine, theirs) {
  const both = { ...mine };
  for (const [field, list] of Object.entries(theirs)) {
    const onlyMine = (mine?.[field] ?? []).filter((item) => !list.some((other) => same(item, other)));
    both[field] = [...onlyMine, ...list];
  }
  return both;
}
