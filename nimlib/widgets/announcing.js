// Tells a screen reader what is new in a drawing: a move, a hint, the analysis, a review or a question.

// The lines of text inside an element, in order, with each picture's description as a line.
function linesIn(parent) {
  const lines = [""];
  for (const node of parent.childNodes) {
    // A board's message usually says what has changed on it. Tables and folds are too long to read out.
    if (node.matches?.(".nim-board, table, details, [hidden]")) continue;
    if (node.matches?.("svg")) lines.push(`${node.getAttribute("aria-label")}.`, "");
    else if (node.matches?.("div, pre")) lines.push(...linesIn(node), "");
    else lines[lines.length - 1] += node.matches?.("[data-key]") ? ` ${node.textContent}. ` : node.textContent;
  }
  return lines.map((line) => line.trim()).filter(Boolean);
}

/** Returns a live `region`, and `update(aloud)`, which is to be called whenever the stage is painted. */
export function announcer(stage) {
  const region = document.createElement("div");
  region.className = "nim-announcer";
  region.setAttribute("aria-live", "polite");
  region.setAttribute("aria-atomic", "true");
  let known = { lines: [], board: "" };
  function update(aloud) {
    const lines = linesIn(stage);
    const board = [...stage.querySelectorAll(".nim-board svg")].map((svg) => svg.getAttribute("aria-label")).join(". ");
    if (board === known.board && lines.join("\n") === known.lines.join("\n")) return;
    const news = lines.filter((line) => !known.lines.includes(line)).join(" ");
    region.textContent = aloud ? news || (board === known.board ? "" : board) : "";
    known = { lines, board };
  }
  return { region, update };
}
