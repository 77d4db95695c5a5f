// Writes a widget's choices into its own cell, and brings its still picture and verdict up to date.

const VIEW = "application/vnd.jupyter.widget-view+json";

// Returns whether the choices are now in a cell. Only JupyterLab and its kin give access to one.
function keep(notebook, { id, name, status, code, picture }) {
  const literal = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const call = new RegExp(`^[^#\\n]*["']${literal}["'][^#]*?(chosen\\s*=\\s*\\[[^\\]]*\\])`, "dm");
  let kept = false;
  for (const cell of notebook?.cells ?? []) {
    const index = cell.outputs?.toJSON().findIndex((output) => output.data?.[VIEW]?.model_id === id);
    const place = index > 0 && call.exec(cell.sharedModel.source)?.indices[1];
    if (!place) continue;
    const { isDirty } = cell;
    cell.sharedModel.updateSource(...place, code);
    cell.isDirty = isDirty; // this edit does not make the output out of date
    const verdicts = status === "unattempted" ? [] : [{ name, status }];
    const metadata = { "nim-work": { verdicts } };
    cell.outputs.set(index - 1, { output_type: "display_data", data: picture, metadata });
    kept = true;
  }
  return kept;
}

function render({ model, el }) {
  function receive(message) {
    const kept = keep(model.widget_manager?.context?.model, message);
    el.textContent = kept ? "" : "Your choices could not be written into the cell. " +
      `To keep them, put this in its check( ): ${message.code}`;
  }
  el.className = "nim-keeper";
  model.on("msg:custom", receive);
  return () => model.off("msg:custom", receive);
}

export default { render };
