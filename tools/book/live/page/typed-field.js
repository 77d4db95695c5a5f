// A box for an answer that is one value. What is typed takes the place of the dots in its cell.

import { button, element } from "./dom.js";

const AS_TYPED = { autocomplete: "off", autocorrect: "off", autocapitalize: "off", spellcheck: "false" };
const BLANK = "...";

export function typedField({ exercise, actions, onChange, onLeave, onUseCode }) {
  const around = exercise.source.split(BLANK);
  const input = element("input", { type: "text", inputMode: exercise.keyboard, enterKeyHint: "go" });
  for (const [name, value] of Object.entries(AS_TYPED)) input.setAttribute(name, value);
  input.oninput = () => {
    input.addEventListener("blur", onLeave, { once: true }); // it's added only once, however much is typed
    onChange(around.join(input.value || BLANK));
  };
  const help = element("small", { innerHTML: exercise.help });
  const label = element("label", {}, element("b", {}, "Your answer "), help, input);
  const useCode = button("Work it out in Python", onUseCode, { className: "nim-link" });

  return {
    element: element("div", { className: "nim-typed" }, label, actions, useCode),
    answer: () => ({ typed: input.value, around }),
    focus: () => input.focus(),

    /** Returns false if the cell has more in it than this box can show. */
    show(source) {
      input.value = typedIn(source, exercise) ?? "";
      return typedIn(source, exercise) !== undefined;
    },
  };
}

/** What stands in place of the dots in a cell, or undefined if more than that has changed. */
export function typedIn(source, exercise) {
  const [before, after] = exercise.source.split(BLANK);
  const typed = source.slice(before.length, source.length - after.length);
  if (before + typed + after !== source || typed.includes("\n")) return undefined;
  return typed === BLANK ? "" : typed;
}
