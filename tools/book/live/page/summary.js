// The end of a lesson's page: what has been solved, where it's kept, and how to take it away.

import { solvedIn } from "./cells.js";
import { button, element } from "./dom.js";

const WHERE =
  "Your work is saved as you go, and it's there when you open this lesson as a notebook. It's kept only in " +
  "this browser, which may erase it: Safari does after a week away. Download it to keep it, or to hand it in.";

/** `exercises` has each one's `name`, its `box`, and whether it `isExtra`. */
export function showSummary(place, exercises, work) {
  const count = element("p", { className: "nim-count" });
  const marks = exercises.map(markFor);
  const download = () => work.download();
  const linksTo = (isExtra) => marks.filter((_, index) => exercises[index].isExtra === isExtra).map(({ link }) => link);
  const row = (...parts) => element("p", { className: "nim-marks" }, ...parts);
  place.append(count, row(...linksTo(false)));
  if (linksTo(true).length) place.append(row(element("span", {}, "Optional:"), ...linksTo(true)));
  place.append(element("p", {}, WHERE));
  place.append(button("Download my work", download));

  // The page's other link to its notebook must not hand them a blank one.
  for (const link of document.querySelectorAll("a[download][href$='.ipynb']")) {
    link.addEventListener("click", (event) => (event.preventDefault(), download()));
  }

  let hasAskedToKeep = false;
  work.watchNotebook((notebook) => {
    const solved = solvedIn(notebook);
    for (const mark of marks) mark.show(solved);
    count.textContent = countWords(exercises.filter(({ name }) => solved.has(name)).length, exercises.length);
    // Firefox asks the person about this, so it waits until there is something to keep.
    if (solved.size && !hasAskedToKeep) navigator.storage?.persist?.().catch(() => {});
    hasAskedToKeep ||= solved.size > 0;
  });
}

// A link to an exercise, which shows whether it's solved. The primers' have no numbers of their own.
function markFor({ name, box }, index) {
  const section = box.closest("section");
  const number = section.querySelector("h2, h3")?.textContent.match(/\d+\.\d+/)?.[0] ?? String(index + 1);
  const link = element("a", { href: `#${section.id}` });
  function show(solved) {
    link.toggleAttribute("data-solved", solved.has(name));
    link.textContent = solved.has(name) ? `✓ ${number}` : number;
    link.setAttribute("aria-label", `Exercise ${number}, ${solved.has(name) ? "solved" : "not solved"}`);
  }
  return { link, show };
}

function countWords(solved, all) {
  if (!solved) return "Your work";
  if (solved === all) return all === 1 ? "You've solved this page's exercise" : `You've solved all ${all} exercises`;
  return `You've solved ${solved} of the ${all} exercises`;
}
