// An exercise whose answer is typed, or is a function: its box, its Check button and the feedback.

import { addResult, isSolved, sourceOf, statusesIn } from "./cells.js";
import { LIMIT, check, prepare, read, stopChecking } from "./checker.js";
import { codeField } from "./code-field.js";
import { button, element, whenNear } from "./dom.js";
import { savesData } from "./files.js";
import { typedField } from "./typed-field.js";

const PATIENCE = 500; // milliseconds before we say that a check is under way
const TROUBLE = {
  unavailable: "Python could not be loaded, so nothing was checked. Check your connection, and try again.",
  stopped: "You stopped the check. If it was stuck, look for a loop that never ends.",
  slow: `The check was still running after ${LIMIT} seconds, so we stopped it. Is there a loop that never ends?`,
  crashed: "Your code stopped Python, perhaps by using too much memory. You can change it and check again.",
};
const SOLVED_EARLIER = "✓ You've solved this one.";
const WRONG_EARLIER = "This answer wasn't right when you checked it. Press Check to see why.";

export function showAnswer(box, exercise, work) {
  let source = exercise.source;
  let changes = 0; // so that a late reply from Python isn't taken to be about newer text
  let isChecking = false;
  let field;

  const checkButton = element("button", { className: "nim-button nim-primary" }, "Check");
  const stopButton = button("Stop", stopChecking, { hidden: true });
  const actions = element("div", { className: "nim-actions" }, checkButton, stopButton);
  const form = element("form", { onsubmit: (event) => (event.preventDefault(), checkAnswer()) });
  const earlier = element("p", { className: "nim-earlier", hidden: true });
  const feedback = element("div", { className: "nim-feedback", role: "status" });
  box.querySelector(".nim-starter").replaceWith(form, earlier, feedback);

  function use(makeField) {
    const onLeave = () => work.expect(saveAsPython());
    const [onUseCode, onUseBox] = [codeField, typedField].map((other) => () => switchTo(other));
    field = makeField({ exercise, actions, onChange, onLeave, onCheck: checkAnswer, onUseCode, onUseBox });
    field.show(source);
    form.replaceChildren(field.element);
    return field;
  }

  function switchTo(makeField) {
    changes++;
    use(makeField).focus();
  }

  // What is typed, such as 1 3 7, is saved at once. But a notebook, or `mark`, needs it as Python.
  async function saveAsPython() {
    const asked = changes;
    const python = await read(work, exercise, field.answer());
    if (asked === changes && python !== source) work.edit(exercise, { source: (source = python) });
  }

  function onChange(text) {
    source = text;
    changes++;
    box.toggleAttribute("data-changed", true);
    work.edit(exercise, { source });
  }

  async function checkAnswer() {
    if (isChecking) return;
    isChecking = true;
    const asked = changes;
    const slow = setTimeout(() => {
      tell("Checking…");
      stopButton.hidden = false;
    }, PATIENCE);
    try {
      const answer = field.answer();
      const result = await check(work, exercise, answer);
      const isUnchanged = asked === changes;
      // A typed answer comes back as Python, and code that had lost its check comes back with it.
      if (isUnchanged) source = result.source;
      if (isUnchanged && "source" in answer && answer.source !== source) field.show(source);
      feedback.innerHTML = result.output["text/html"];
      box.toggleAttribute("data-changed", !isUnchanged);
      work.edit(exercise, { source: isUnchanged ? source : undefined, change: (cell) => addResult(cell, result) });
    } catch (error) {
      if (!error.reason) console.error(error);
      tell(TROUBLE[error.reason ?? "unavailable"]);
    } finally {
      clearTimeout(slow);
      if (document.activeElement === stopButton) checkButton.focus();
      stopButton.hidden = earlier.hidden = true;
      isChecking = false;
    }
    if (box.contains(document.activeElement)) bringIntoView(feedback);
  }

  function tell(words) {
    box.removeAttribute("data-changed");
    feedback.replaceChildren(element("p", {}, words));
  }

  use(exercise.kind === "typed" ? typedField : codeField);
  work.watch(exercise, (cell) => {
    const saved = cell ? sourceOf(cell) : exercise.source;
    if (saved !== source) {
      source = saved;
      changes++;
      if (!field.show(source)) use(codeField);
      feedback.replaceChildren();
    }
    const status = cell && statusesIn(cell).get(exercise.name);
    box.toggleAttribute("data-solved", isSolved(status));
    earlier.textContent = isSolved(status) ? SOLVED_EARLIER : WRONG_EARLIER;
    earlier.hidden = !status || feedback.hasChildNodes();
  });

  const getReady = () => prepare(work, exercise).catch(() => {}); // Check will say what is wrong
  box.addEventListener("focusin", getReady, { once: true });
  if (!savesData()) whenNear(box, getReady);
}

// Long feedback is shown from its start, so the answer above it stays in sight.
function bringIntoView(feedback) {
  const { top, height } = feedback.getBoundingClientRect();
  const hidden = top + Math.min(height, innerHeight / 3) - innerHeight;
  if (hidden > 0) scrollBy({ top: hidden + 16 });
}
