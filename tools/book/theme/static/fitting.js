// Fits a lesson's code, pictures and tables to a narrow column, with the rules in fitting.css.
"use strict";
{
  const LEGIBLE = 11; // pixels
  const SHORT = 24; // characters of code, which fit on a line of the narrowest phone
  const all = (selector) => [...document.querySelectorAll(selector)];
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const isStill = (node) => !node.closest(".nim-live");

  // A line of code that wraps must not seem to be a new line, with less indentation.
  for (const code of all("article pre").filter(isStill)) {
    const lines = code.innerHTML.match(/.*\n|.+/g) ?? []; // Pygments closes its tags on each line
    code.replaceChildren(...lines.map((innerHTML) => {
      const line = element("span", { className: "nim-line", innerHTML });
      line.style.setProperty("--indent", `${line.textContent.match(/^ */)[0].length}ch`);
      return line;
    }));
  }

  // A position such as (1, 3, 5, 7) is hard to read across two lines. A table has no room to spare.
  for (const code of all("article :is(p, li) code:not(table *)")) {
    code.classList.toggle("nim-short", code.textContent.length <= SHORT);
  }

  // A picture shrinks only while its labels can be read. A tap switches between that and all of it.
  const pictures = all('article img[src^="data:image/svg+xml;base64,"]').filter(isStill);
  for (const picture of pictures) {
    const svg = atob(picture.src.split(",")[1]);
    const sizes = [...svg.matchAll(/font(?:-size)?(?:="|: ?)([\d.]+)/g)].map((size) => +size[1]);
    const drawn = svg.match(/viewBox="0 0 ([\d.]+)/)?.[1];
    if (!sizes.length || !drawn) continue;
    const least = Math.min(picture.getAttribute("width"), (drawn * LEGIBLE) / Math.min(...sizes));
    const box = element("div", { className: "nim-picture" });
    box.style.setProperty("--least", `${Math.ceil(least)}px`);
    box.classList.toggle("nim-whole", svg.includes("<defs>")); // a plot is about its whole shape
    picture.replaceWith(box);
    box.append(picture);
    const toggle = () => box.matches(".nim-wide") && box.classList.toggle("nim-whole");
    box.addEventListener("click", toggle);
    box.addEventListener("keydown", ({ key }) => key === "Enter" && toggle());
  }

  for (const table of all("article table:is(.docutils, .dataframe)")) {
    const box = element("div", { className: "nim-table" });
    table.replaceWith(box);
    box.append(table);
  }

  // A phone shows no scroll bar, so a box that is too narrow says so in words.
  const watcher = new ResizeObserver((changes) => requestAnimationFrame(() => {
    const boxes = changes.map(({ target }) => target);
    const needs = boxes.map((box) => parseFloat(box.style.getPropertyValue("--least")) || box.scrollWidth);
    const wide = boxes.map((box, i) => box.clientWidth > 0 && needs[i] > box.clientWidth + 1);
    boxes.forEach((box, i) => {
      box.classList.toggle("nim-wide", wide[i]);
      box.tabIndex = wide[i] ? 0 : -1;
    });
  }));
  const tables = all("article table").filter(isStill).map((table) => table.parentNode);
  for (const box of [...all(".nim-picture"), ...tables]) watcher.observe(box);
}
