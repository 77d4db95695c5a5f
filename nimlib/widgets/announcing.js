// Tells a screen reader what is new in a drawing: a move, a hint, the analysis, a review or a question.

// The lines of text inside an element, in order, with each picture's description as a line.
function linesIn(parent) {
  const lines = [""];
  for (const node of parent.childNodes) {
    // A board's message says what has changed on it. Tables and folds are too long to read out.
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
  let known = [];
  function update(aloud) {
    const lines = linesIn(stage);
    if (lines.join("\n") === known.join("\n")) return;
    region.textContent = aloud ? lines.filter((line) => !known.includes(line)).join(" ") : "";
    known = lines;
  }
  return { region, update };
}
