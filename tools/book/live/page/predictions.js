// Keeps the choices that are made in a prediction.

import { addChoice, choicesIn } from "./cells.js";

export function keepPrediction(prediction, work) {
  const place = { cell: prediction.dataset.cell };
  const choices = [...prediction.querySelectorAll(":scope > details")];
  const wordsOf = (choice) => choice.querySelector("summary").textContent;
  let chosen = [];

  function keep(choice) {
    if (choice.open && !chosen.includes(wordsOf(choice))) {
      work.edit(place, { change: (cell) => addChoice(cell, wordsOf(choice)) });
    }
  }
  for (const choice of choices) {
    choice.addEventListener("toggle", () => keep(choice));
    keep(choice); // it may have been clicked before this script arrived
  }
  work.watch(place, (cell) => {
    chosen = cell ? choicesIn(cell) : [];
    for (const choice of choices) choice.open ||= chosen.includes(wordsOf(choice));
  });
}
