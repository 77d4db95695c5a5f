// How far the reader has got: where they last read, and how much they have solved.

import { solvedIn } from "./cells.js";
import { STORAGE, withFiles } from "./storage.js";

const PLACE = `${STORAGE} place`;

/** `{page, title, anchor, heading}`, or undefined. `page` is a lesson's name without ".html". */
export function lastPlace() {
  try {
    return JSON.parse(localStorage.getItem(PLACE)) ?? undefined;
  } catch {
    return undefined; // the browser allows this site no storage
  }
}

/** Keep `lastPlace` up to date as this lesson is read. */
export function followReading(page, title) {
  const headings = [...document.querySelectorAll("article section[id] > :is(h2, h3)")];
  function note() {
    const isPassed = (heading) => heading.offsetParent && heading.getBoundingClientRect().top < innerHeight / 2;
    const heading = headings.findLast(isPassed);
    const words = heading?.innerText.replace(/\s*[#¶]$/, "") ?? "";
    try {
      localStorage.setItem(PLACE, JSON.stringify({ page, title, anchor: heading?.parentNode.id ?? "", heading: words }));
    } catch {
      // Their place is only a convenience.
    }
  }
  let timer;
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(note, 150);
  });
  // Coming back to the top of a lesson doesn't lose their place in it.
  if (lastPlace()?.page !== page) note();
}

/** For each saved lesson, by its name without ".ipynb", the number of exercises solved in it. */
export function solvedCounts() {
  const count = async (files) => {
    const counts = {};
    for (const path of await files.paths()) {
      if (/^[^/]+\.ipynb$/.test(path)) {
        counts[path.replace(/\.ipynb$/, "")] = solvedIn((await files.read(path)).content).size;
      }
    }
    return counts;
  };
  return withFiles("readonly", count).catch(() => ({}));
}
