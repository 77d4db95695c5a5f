// Messages about the reader's work, which stay on the screen until they're closed.

import { element } from "./dom.js";

const board = element("div", { className: "nim-notices", role: "status" });
document.body.append(board);
const shown = new Map();

/** A message replaces the last one on its topic. `actions` are links or buttons to go with it. */
export function say(topic, words, ...actions) {
  unsay(topic);
  const close = element("button", { className: "nim-close", type: "button", onclick: () => unsay(topic) }, "×");
  close.setAttribute("aria-label", "Close this message");
  shown.set(topic, element("div", { className: "nim-notice" }, element("p", {}, words), ...actions, close));
  board.append(shown.get(topic));
}

export function unsay(topic) {
  shown.get(topic)?.remove();
}
