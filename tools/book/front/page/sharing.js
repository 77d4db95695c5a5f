// The buttons that copy a link to a position.

import { writeAddress } from "./address.js";

const section = document.querySelector(".front-share");
const status = section.querySelector("[role=status]");
const box = section.querySelector("input");

function tell(words, link = "") {
  status.textContent = words;
  Object.assign(box, { value: link, hidden: !link });
}

export const forgetLink = () => tell("");

/** `placeFor("start")` and `placeFor("now")` give the place to link to, or else `{refusal}`. */
export function offerLinks(placeFor) {
  async function copy(which) {
    const place = placeFor(which);
    if (place.refusal) return tell(place.refusal);
    const link = new URL(writeAddress(place), location).href;
    try {
      await navigator.clipboard.writeText(link);
      tell("Copied. Whoever opens this link starts from that position.", link);
    } catch {
      // A page that isn't served securely has no clipboard.
      tell("This browser didn't let us copy the link, so here it is for you to copy.", link);
      box.focus();
    }
  }
  for (const button of section.querySelectorAll("button")) button.onclick = () => copy(button.value);
  box.onfocus = () => box.select();
}
