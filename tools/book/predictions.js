// A prediction stays answered while the tab is open, as on a trip to the notebook and back.
"use strict";
document.querySelectorAll(".nim-predict").forEach((prediction, number) => {
  const key = `nim-course ${location.pathname} ${number}`;
  const choices = [...prediction.querySelectorAll(":scope > details")];
  const opened = () => choices.filter((choice) => choice.open).map((choice) => choice.firstChild.textContent);
  const before = JSON.parse(sessionStorage.getItem(key)) ?? [];
  for (const choice of choices) {
    choice.open ||= before.includes(choice.firstChild.textContent);
    choice.addEventListener("toggle", () => sessionStorage.setItem(key, JSON.stringify(opened())));
  }
});
