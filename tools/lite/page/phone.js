// JupyterLab's side bars and menus, on a phone.

// On a phone the side bars take a sixth of the width. View → File Browser brings one back.
function makeRoom(shell) {
  const tidy = () => {
    for (const [side, closed] of [
      ["left", shell.leftCollapsed],
      ["right", shell.rightCollapsed],
    ]) {
      if (shell.isSideTabBarVisible(side) === closed) shell.toggleSideTabBarVisibility(side);
    }
  };
  shell.layoutModified.connect(tidy);
  shell.currentChanged.connect(() => shell.collapseLeft());
  [...shell.widgets("bottom")].forEach((statusBar) => statusBar.parent.hide());
  tidy();
}

// A menu acts on the item that the pointer last moved over, and a tap need not move at all.
function tapMenu({ pointerType, target, clientX, clientY }) {
  if (pointerType !== "touch" || !target.closest(".lm-Menu")) return;
  // Or the tap would go on to click whatever the menu had covered.
  target.addEventListener("touchend", (end) => end.preventDefault(), { once: true });
  target.dispatchEvent(new PointerEvent("pointermove", { bubbles: true, clientX, clientY }));
}
