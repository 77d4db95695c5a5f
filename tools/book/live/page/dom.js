// Small helpers for building a page.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The data in the `<script type="application/json">` inside an element. */
export const dataIn = (place) => JSON.parse(place.querySelector("script[type='application/json']").textContent);

/** Resolves once the page has loaded and the browser has nothing better to do. */
export async function idle() {
  if (document.readyState !== "complete") {
    await new Promise((resolve) => addEventListener("load", resolve, { once: true }));
  }
  // Safari has no requestIdleCallback.
  await new Promise((resolve) => (window.requestIdleCallback ?? setTimeout)(resolve));
}
