// An editor for an exercise's cell. It shows the code as plain text until editor.js has arrived.

import { button, element, idle, whenNear } from "./dom.js";
import { addressOf, savesData } from "./files.js";

const SIGNS = [":", "(", ")", "[", "]", "=", "_", "^"]; // a phone's keyboard hides these
const KEYS_HELP = "Shift+Enter checks. Tab indents; to leave the editor, press Esc and then Tab.";
const NO_EDITOR = "The editor could not be loaded. Check your connection, and reload the page.";

export function codeField({ actions, onChange, onCheck }) {
  const plain = element("pre", { className: "nim-starter" });
  const frame = element("div", { className: "nim-editor" }, plain);
  const keys = element("div", { className: "nim-keys", role: "group" });
  keys.setAttribute("aria-label", "Keys for code");
  const help = element("small", { className: "nim-keys-help" }, KEYS_HELP);
  let editor, loading;

  async function load() {
    const { makeEditor } = await import(addressOf("editor.js"));
    editor = makeEditor(frame, plain.textContent, { onChange, onCheck });
    plain.remove();
    keys.append(
      key("⇥", "Indent", editor.indent),
      key("⇤", "Indent less", editor.outdent),
      ...SIGNS.map((sign) => key(sign, sign, () => editor.type(sign))),
      key("↶", "Undo typing", editor.undo),
    );
  }
  const start = () => (loading ??= load().catch(() => frame.append(element("p", { role: "alert" }, NO_EDITOR))));
  whenNear(frame, start);
  if (!savesData()) idle().then(start);

  return {
    element: element("div", { className: "nim-code" }, element("b", {}, "Your code"), frame, keys, actions, help),
    answer: () => ({ source: editor?.text() ?? plain.textContent }),
    focus: () => start().then(() => editor?.focus()),
    show(source) {
      plain.textContent = source;
      editor?.show(source);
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
