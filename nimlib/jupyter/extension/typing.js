// When a cell looks ready for typing, the keys must go to it. JupyterLab opens a cell on a double
// click, or adds one with the + button, but stays in command mode, where letters cut and delete cells.

const INVITATION = "*Double-click here to write your proof, or use paper. " +
  "When you have finished, run this cell as you would a cell of code.*";
const START = { line: 0, column: 0 };

export function openCellsForTyping(panel) {
  const notebook = panel.content;

  function open({ type, target }) {
    const cell = notebook.activeCell;
    if (cell?.model.type !== "markdown" || document.body.dataset.jpDeckMode === "presenting") return;
    const inviting = cell.model.sharedModel.source === INVITATION;
    const opened = type === "dblclick" && !cell.rendered && !cell.editor.hasFocus();
    const tapped = inviting && target.closest(".jp-InputArea") && cell.node.contains(target);
    if (!opened && !tapped) return;
    edit(cell);
    if (inviting) cell.editor.setSelection({ start: START, end: endOf(cell) }); // to be typed over
    else cell.editor.setCursorPosition(endOf(cell));
  }

  // JupyterLab would show the editor a frame later, which is too late for a quick first letter.
  function edit(cell) {
    notebook.mode = "edit";
    cell.processMessage({ type: "update-request" });
    cell.editor.focus();
    cell.editor.setCursorPosition(START); // where the browser has put it, whatever the editor thinks
  }

  panel.node.addEventListener("click", open);
  panel.node.addEventListener("dblclick", open);
  panel.node.addEventListener("click", ({ target }) => {
    if (target.closest("[data-command^='notebook:insert-cell']")) setTimeout(() => (notebook.mode = "edit"));
  }, true);
}

function endOf(cell) {
  return cell.editor.getPositionAt(cell.model.sharedModel.source.length);
}
