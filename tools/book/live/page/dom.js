// Small helpers for building a page.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  if (properties?.role) made.setAttribute("role", properties.role); // Firefox before 119 has no such property
  made.append(...children);
  return made;
}

export function button(label, onclick, properties = {}) {
  return element("button", { className: "nim-button", type: "button", onclick, ...properties }, label);
}

/** Give the reader a file. */
export function handOver(name, type, text) {
  element("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

/** Call `task` once, when an element comes within a screen of being seen. */
export function whenNear(target, task) {
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    observer.disconnect();
    task();
  }, { rootMargin: "100% 0px" });
  observer.observe(target);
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
