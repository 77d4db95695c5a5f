// A box for an answer that is one value. What is typed takes the place of the dots in its cell.

import { button, element } from "./dom.js";

const AS_TYPED = { autocomplete: "off", autocorrect: "off", autocapitalize: "off", spellcheck: "false" };
const BLANK = "...";

export function typedField({ exercise, actions, onChange, onUseCode }) {
  const around = exercise.source.split(BLANK);
  const input = element("input", { type: "text", inputMode: exercise.keyboard, enterKeyHint: "go" });
  for (const [name, value] of Object.entries(AS_TYPED)) input.setAttribute(name, value);
  input.oninput = () => onChange(around.join(input.value || BLANK));
  const help = element("small", { innerHTML: exercise.help });
  const label = element("label", {}, element("b", {}, "Your answer "), help, input);
  const useCode = button("Work it out in Python", onUseCode, { className: "nim-link" });

  return {
    element: element("div", { className: "nim-typed" }, label, actions, useCode),
    answer: () => ({ typed: input.value, around }),

    /** Returns false if the cell has more in it than this box can show. */
    show(source) {
      const typed = source.slice(around[0].length, source.length - around[1].length);
      input.value = typed === BLANK ? "" : typed;
      return around.join(typed) === source && !typed.includes("\n");
    },
  };
}
