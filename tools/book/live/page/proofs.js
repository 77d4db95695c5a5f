// Proofs: those that are completed by clicks, and those that the reader writes.

import { addResult, isSolved, sourceOf, statusesIn } from "./cells.js";
import { element } from "./dom.js";
import { showWidget } from "./widget.js";

export function showClicked(box, exercise, work) {
  const place = box.querySelector(".nim-live");
  let source, shown;
  let starts = 0;

  function save({ report }) {
    if (!report || report.source === source) return;
    source = report.source;
    work.edit(exercise, { source, change: (cell) => addResult(cell, report) });
  }

  // A click is saved only once Python has dealt with it.
  addEventListener("beforeunload", (event) => shown?.hasTapsWaiting() && event.preventDefault());

  work.watch(exercise, (cell) => {
    box.toggleAttribute("data-solved", isSolved(cell && statusesIn(cell).get(exercise.name)));
    const saved = cell ? sourceOf(cell) : exercise.source;
    if (saved === source) return;
    source = saved;
    shown?.remove();
    const widget = { ...exercise.widget, id: `${exercise.widget.id} ${++starts}`, firstMoves: undefined };
    // If Python has to start again, it must start from the latest choices.
    shown = showWidget(place, Object.defineProperty(widget, "given", { get: () => source }), save);
    if (source !== exercise.source) shown.send({}); // only Python can draw the saved choices
  });
}

export function showOwnProof(box, place, work) {
  const text = element("textarea", { rows: 5 });
  text.oninput = () => work.edit(place, { source: text.value || place.source });
  const help = element("small", {}, "Write it here, or on paper");
  box.append(element("label", { className: "nim-proof" }, element("b", {}, "Your proof "), help, text));
  work.watch(place, (cell) => {
    const saved = cell && sourceOf(cell) !== place.source ? sourceOf(cell) : "";
    if (text.value !== saved) text.value = saved;
  });
}
