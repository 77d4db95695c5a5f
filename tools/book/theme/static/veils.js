// A veil covers a prediction's answer until a choice is opened. cells.css does that by itself,
// except in a browser that lacks :has(), such as Firefox before version 121.
"use strict";
if (!CSS.supports("selector(:has(*))")) {
  for (const veil of document.querySelectorAll(".cell + .nim-veiled")) {
    const prediction = veil.previousElementSibling.querySelector(".nim-predict");
    if (!prediction) continue;
    const update = () => veil.classList.toggle("nim-covered", !prediction.querySelector("details[open]"));
    prediction.addEventListener("toggle", update, true);
    update();
  }
}
