// The drawer that lists the lessons, and the sections of the one that is open.
"use strict";
{
  const drawer = document.querySelector(".nim-contents");

  document.querySelector(".nim-open-contents").addEventListener("click", () => {
    drawer.showModal();
    const current = drawer.querySelector("li.current");
    if (current) drawer.scrollTop = current.offsetTop - drawer.clientHeight / 4;
  });

  // A click on the backdrop counts as a click on the drawer itself, which its children fill.
  drawer.addEventListener("click", ({ target }) => {
    if (target === drawer || target.closest("a")) drawer.close();
  });
}
