// The list of sections beside a lesson marks the one that is being read.
"use strict";
{
  const links = [...document.querySelectorAll(".nim-sections li li a")];
  const section = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1)));

  addEventListener("scroll", () => {
    const current = links.findLast((link) =>
      link.offsetParent && section(link).getBoundingClientRect().top < innerHeight / 3);
    for (const link of links) link.setAttribute("aria-current", link === current);
  }, { passive: true });
}
