// CodeMirror, set up for Python. It's a file of its own, since only some pages need it.

import { defaultKeymap, history, historyKeymap, indentLess, indentMore, indentWithTab, redo, undo } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

// A phone would turn these into characters that Python can't read.
const PLAIN = { "“": '"', "”": '"', "‘": "'", "’": "'", "…": "...", "—": "--", "\u00a0": " " };

export function makeEditor(parent, text, { onChange, onCheck }) {
  const checkKey = (key) => ({ key, run: () => (onCheck(), true) });
  const extensions = [
    pythonLanguage,
    syntaxHighlighting(classHighlighter),
    lineNumbers(),
    history(),
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    keymap.of([checkKey("Shift-Enter"), checkKey("Mod-Enter"), indentWithTab, ...defaultKeymap, ...historyKeymap]),
    EditorView.lineWrapping,
    EditorView.decorations.compute(["doc"], hangingIndents),
    EditorState.transactionFilter.of(selectTheDots),
    EditorView.contentAttributes.of({ "aria-label": "Your code", tabindex: "0" }),
    EditorView.inputHandler.of(typePlainly),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onChange(state.doc.toString())),
  ];
  const view = new EditorView({ parent, doc: text, extensions });
  const command = (run) => () => (view.focus(), run(view));
  return {
    text: () => view.state.doc.toString(),
    // A new state has no history, so Undo can't put the lesson's blank back over a saved answer.
    show: (doc) => view.setState(EditorState.create({ doc, extensions })),
    focus: () => view.focus(),
    type: (sign) => command(() => view.dispatch(view.state.replaceSelection(sign), { userEvent: "input.type" }))(),
    indent: command(indentMore),
    outdent: command(indentLess),
    undo: command(undo),
    redo: command(redo),
  };
}

// The rest of a long line hangs further in than its start, so that it isn't taken for a new one.
function hangingIndents({ doc }) {
  const marks = Array.from({ length: doc.lines }, (_, index) => {
    const { from, text } = doc.line(index + 1);
    const style = `--hang: ${text.match(/^ */)[0].length + 2}ch`;
    return Decoration.line({ attributes: { style } }).range(from);
  });
  return Decoration.set(marks);
}

// A finger lands among the three dots, and what is typed must replace all of them.
function selectTheDots(change) {
  const { doc, selection } = change.startState;
  const cursor = change.selection?.main;
  if (change.docChanged || !cursor?.empty) return change;
  const line = doc.lineAt(cursor.head);
  const hasArrived = doc.lineAt(selection.main.head).number !== line.number;
  if (!hasArrived || !/^\s*(\w+ = )?\.\.\.$/.test(line.text)) return change;
  return { selection: { anchor: line.to - 3, head: line.to } };
}

function typePlainly(view, from, to, text) {
  const insert = PLAIN[text];
  if (typeof insert !== "string") return false;
  view.dispatch({ changes: { from, to, insert }, selection: { anchor: from + insert.length }, userEvent: "input.type" });
  return true;
}
