// CodeMirror, set up for Python. It's a file of its own, since only some pages need it.

import { defaultKeymap, history, historyKeymap, indentLess, indentMore, indentWithTab, undo } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

// A phone would turn these into characters that Python can't read.
const PLAIN = { "“": '"', "”": '"', "‘": "'", "’": "'", "…": "...", "—": "--", "\u00a0": " " };

export function makeEditor(parent, text, { onChange, onCheck }) {
  const checkKey = (key) => ({ key, run: () => (onCheck(), true) });
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      lineNumbers(),
      history(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      keymap.of([checkKey("Shift-Enter"), checkKey("Mod-Enter"), indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Your code", tabindex: "0" }),
      EditorView.inputHandler.of(typePlainly),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const isTheirs = transactions.some((change) => change.annotation(Transaction.remote));
        if (docChanged && !isTheirs) onChange(state.doc.toString());
      }),
    ],
  });
  const command = (run) => () => (view.focus(), run(view));
  return {
    text: () => view.state.doc.toString(),
    show(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, annotations: Transaction.remote.of(true) });
    },
    focus: () => view.focus(),
    type: (sign) => command(() => view.dispatch(view.state.replaceSelection(sign), { userEvent: "input.type" }))(),
    indent: command(indentMore),
    outdent: command(indentLess),
    undo: command(undo),
  };
}

function typePlainly(view, from, to, text) {
  const insert = PLAIN[text];
  if (typeof insert !== "string") return false;
  view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, userEvent: "input.type" });
  return true;
}
