// Running a cell wipes its outputs. If it then can't fetch a library, its table or plot is put back.

const LAST_WORKED = "Here is what this cell showed when it last worked.";

const withResults = new WeakSet();

function keepResults(notebook) {
  const watchCells = () => {
    for (const cell of notebook.cells) if (cell.outputs && !withResults.has(cell)) keepResult(cell);
  };
  notebook.cells.changed.connect(watchCells);
  watchCells();
}

function keepResult(cell) {
  withResults.add(cell);
  const isNotice = (output) => output.metadata?.["nim-course"]?.library;
  const EARLIER = { // between the notice and the outputs, which are true only of an earlier run
    output_type: "display_data",
    data: { "text/plain": LAST_WORKED, "text/html": `<i>${LAST_WORKED}</i>` },
    metadata: { "nim-course": { library: "earlier" } },
  };
  let good;

  function look() {
    const outputs = cell.outputs.toJSON();
    const last = outputs.findLastIndex(isNotice);
    if (last < 0 || isNotice(outputs[last]) === "earlier") {
      const shown = outputs.slice(last + 1);
      const worked = shown.length && !shown.some((output) => output.output_type === "error" || output.name === "stderr");
      if (worked) good = { outputs: shown, code: cell.sharedModel.source, trusted: cell.trusted };
    } else if (isNotice(outputs[last]) === "missing" && good?.code === cell.sharedModel.source) {
      cell.trusted = good.trusted;
      cell.outputs.fromJSON([outputs[last], EARLIER, ...good.outputs]);
    }
  }

  // A cell that is running may have shown only the first part of its outputs.
  cell.sharedModel.changed.connect((_, { executionStateChange }) => {
    if (executionStateChange?.newValue === "idle") setTimeout(look);
  });
  look();
}
