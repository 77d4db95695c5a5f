// The script of the front page: its game, and what a returning reader has done so far.

import { dataIn } from "../../live/page/dom.js";
import { keepForOffline } from "../../live/page/offline.js";
import { lastPlace, solvedCounts } from "../../live/page/progress.js";
import { boards, showWidget } from "../../live/page/widget.js";

const ending = document.querySelector(".front-ending");
const cards = [...document.querySelectorAll("[data-lesson]")];

/** `report` is "won", "lost", or null while the game goes on. */
function showEnding({ report }) {
  const hasJustEnded = report && ending.hidden;
  ending.hidden = !report;
  for (const words of ending.querySelectorAll("[data-result]")) words.hidden = words.dataset.result !== report;
  if (hasJustEnded) ending.scrollIntoView({ block: "nearest" });
}

function showLastPlace() {
  const place = lastPlace();
  // This edition of the site may no longer have that lesson.
  const isHere = (link) => link.getAttribute("href") === `${place?.page}.html`;
  if (![...document.querySelectorAll("#lessons ~ ul a")].some(isHere)) return;
  const link = document.querySelector(".front-resume");
  link.href = `${place.page}.html`;
  if (place.anchor) link.hash = place.anchor;
  link.querySelector("span").textContent = place.heading ? `${place.title}: ${place.heading}` : place.title;
  link.hidden = false;
}

async function showSolved() {
  const counts = await solvedCounts();
  for (const card of cards) {
    const count = counts[card.dataset.lesson];
    Object.assign(card.querySelector(".front-solved"), { textContent: `✓ ${count ?? 0} solved`, hidden: !count });
  }
}

function showProgress() {
  showLastPlace();
  showSolved();
}

const game = document.querySelector("#game");
showWidget(game, dataIn(game), showEnding);
showProgress();
// The Back button can bring this page back without running its script again.
addEventListener("pageshow", ({ persisted }) => persisted && showProgress());
boards.startWhenIdle();
keepForOffline();
