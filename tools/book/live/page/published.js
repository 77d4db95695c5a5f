// The lessons as this edition of the site publishes them, with nobody's work in them.

import { SITE, addressOf, factsOf, sharedNames, unpacked } from "./files.js";

const PACKED = ".bin";

/** The name of each lesson's file, such as "02-the-nim-sum.ipynb". */
export const LESSONS = sharedNames()
  .filter((name) => name.endsWith(`.ipynb${PACKED}`))
  .map((name) => name.slice(0, -PACKED.length));

export const publishedEdition = (lesson) => factsOf(lesson + PACKED).edition;

export async function fetchPublished(lesson) {
  return (await unpacked(addressOf(lesson + PACKED), "application/json")).json();
}

/** The address that opens a saved file in JupyterLite. */
export const inLite = (path) => `${SITE}lite/lab/index.html?${new URLSearchParams({ path })}`;

/** Is this page still the site's edition? It may have been open for days, or have come from a cache. */
export async function isUpToDate() {
  const response = await fetch(`${SITE}lite/jupyter-lite.json`, { cache: "no-cache" });
  const { editions } = (await response.json())["jupyter-config-data"];
  return LESSONS.every((lesson) => editions[lesson] === publishedEdition(lesson));
}
