// Keeps the choices made in each prediction, and covers its answer until there is one.
//
// A cell tagged "answer" belongs to the nearest prediction above it. Whether it is covered depends
// on the notebook's data alone, and never on what happens to be drawn.

import { recall, remember } from "./work.js";

const CHOICE = ".nim-predict > details";

const isPrediction = (cell) => /^[\w.]*\bpredict\(/m.test(cell.model.sharedModel.source);
const isAnswer = (cell) => cell.model.getMetadata("tags")?.includes("answer");
const wordsOf = (choice) => choice.querySelector("summary").textContent;
// Slides reveal answers step by step, and a room shouldn't see what was clicked in a rehearsal.
const presenting = () => document.body.dataset.jpDeckMode === "presenting";

export function followPredictions(notebook) {
  const watched = new WeakSet();

  function update() {
    let prediction; // the nearest one above, if it is unanswered
    let explained = false; // does one of its answer's cells say why they are covered?
    for (const cell of notebook.widgets) {
      if (isPrediction(cell)) {
        if (!watched.has(cell)) watch(cell);
        prediction = recall(cell.model, "choices").length ? undefined : cell;
        explained = false;
      }
      if (prediction && prediction !== cell && isAnswer(cell) && !presenting()) {
        const asked = prediction.model.outputs?.length > 0;
        cell.node.dataset.nimCovered = explained ? "rest" : asked ? "first" : "first, unasked";
        explained = true;
      } else {
        delete cell.node.dataset.nimCovered;
      }
    }
  }

  function watch(cell) {
    watched.add(cell);
    new MutationObserver(() => openChoices(cell)).observe(cell.node, { childList: true, subtree: true });
    cell.node.addEventListener("toggle", ({ target }) => keepChoice(cell, target), true);
    cell.model.metadataChanged.connect(() => (openChoices(cell), update()));
    cell.model.outputs?.changed.connect(update);
    openChoices(cell);
  }

  // Shift+Enter steps on to a covered cell. A letter would then cut or change what nobody can see.
  notebook.node.addEventListener("keydown", (event) => {
    const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
    const edits = (event.key.length === 1 && event.key !== " ") || (event.key === "Enter" && !event.shiftKey);
    if (plain && edits && notebook.activeCell?.node.dataset.nimCovered) event.stopPropagation();
  }, true);

  const slides = new MutationObserver(([{ oldValue }]) => {
    if ((oldValue === "presenting") === presenting()) return;
    for (const cell of notebook.widgets.filter((cell) => watched.has(cell))) {
      for (const choice of cell.node.querySelectorAll(CHOICE)) choice.open = false;
      openChoices(cell);
    }
    update();
  });
  slides.observe(document.body, { attributeFilter: ["data-jp-deck-mode"], attributeOldValue: true });
  notebook.disposed.connect(() => slides.disconnect());
  notebook.model.cells.changed.connect(update);
  update();
}

function keepChoice(cell, choice) {
  if (presenting() || !choice.matches(CHOICE) || !choice.open) return;
  remember(cell.model, "choices", [...new Set([...recall(cell.model, "choices"), wordsOf(choice)])]);
}

function openChoices(cell) {
  if (presenting() || !cell.model) return;
  const chosen = recall(cell.model, "choices");
  for (const choice of cell.node.querySelectorAll(CHOICE)) {
    if (chosen.includes(wordsOf(choice))) choice.open = true;
  }
}
