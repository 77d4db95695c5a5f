// An editor for an exercise's cell. It shows the code as plain text until editor.js has arrived.

import { button, element, idle, whenNear } from "./dom.js";
import { addressOf, savesData } from "./files.js";
import { typedIn } from "./typed-field.js";

const SIGNS = [..."_:,()[]=<>+-^%"]; // a phone's keyboard hides these
const KEYS_HELP = "Shift+Enter checks. Tab indents; to leave the editor, press Esc and then Tab.";
const NO_EDITOR = "The editor could not be loaded. Check your connection, and reload the page.";

export function codeField({ exercise, actions, onChange, onCheck, onUseBox }) {
  const plain = element("pre", { className: "nim-starter" });
  const frame = element("div", { className: "nim-editor" }, plain);
  const keys = element("div", { className: "nim-keys", role: "group" });
  keys.setAttribute("aria-label", "Keys for code");
  const help = element("small", { className: "nim-keys-help" }, KEYS_HELP);
  const useBox = button("Go back to the answer box", onUseBox, { className: "nim-link" });
  const offerBox = (source) => (useBox.hidden = exercise.kind !== "typed" || typedIn(source, exercise) === undefined);
  let editor, loading;

  async function load() {
    const { makeEditor } = await import(addressOf("editor.js"));
    editor = makeEditor(frame, plain.textContent, { onChange: (source) => (offerBox(source), onChange(source)), onCheck });
    plain.remove();
    keys.append(
      key("⇥", "Indent", editor.indent),
      key("⇤", "Indent less", editor.outdent),
      key("↶", "Undo typing", editor.undo),
      key("↷", "Redo typing", editor.redo),
      ...SIGNS.map((sign) => key(sign, sign, () => editor.type(sign))),
    );
  }
  const start = () => (loading ??= load().catch(() => frame.append(element("p", { role: "alert" }, NO_EDITOR))));
  whenNear(frame, start);
  if (!savesData()) idle().then(start);

  return {
    element: element("div", { className: "nim-code" }, element("b", {}, "Your code"), frame, keys, actions, help, useBox),
    answer: () => ({ source: editor?.text() ?? plain.textContent, blank: exercise.source }),
    focus: () => start().then(() => editor?.focus()),
    show(source) {
      plain.textContent = source;
      editor?.show(source);
      offerBox(source);
      return true;
    },
  };
}

// It doesn't take the focus, or the phone's keyboard would close.
function key(face, name, press) {
  const made = button(face, press, { className: "", tabIndex: -1, onmousedown: (event) => event.preventDefault() });
  made.setAttribute("aria-label", name);
  return made;
}
