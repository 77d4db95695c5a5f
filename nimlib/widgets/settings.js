// The button that opens and closes a widget's settings. surface.css shows them while it's expanded.

export function settingsButton() {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "nim-settings-button";
  button.textContent = "Settings";
  button.setAttribute("aria-expanded", "false");
  button.onclick = () => button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") === "false");
  return button;
}

export default { render: ({ el }) => el.append(settingsButton()) };
