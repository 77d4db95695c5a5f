// The theme follows the device, unless the reader has switched to the other one.
{
  const KEY = "nim-course theme";
  const root = document.documentElement;
  const device = matchMedia("(prefers-color-scheme: dark)");
  const usual = () => (device.matches ? "dark" : "light");
  const show = (theme) => {
    root.dataset.theme = theme;
    document.querySelector(".nim-switch-theme")?.setAttribute("aria-pressed", theme === "dark");
  };
  const restore = () => {
    try {
      show(localStorage.getItem(KEY) ?? usual());
    } catch {
      show(usual()); // The browser forbids storage.
    }
  };

  restore();
  device.addEventListener("change", restore);
  addEventListener("pageshow", restore); // It may have been switched on the page we came back from.
  addEventListener("DOMContentLoaded", restore);
  addEventListener("click", ({ target }) => {
    if (!target.closest?.(".nim-switch-theme")) return;
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    show(theme);
    try {
      if (theme === usual()) localStorage.removeItem(KEY);
      else localStorage.setItem(KEY, theme);
    } catch {
      // Without storage, the choice lasts for this page alone.
    }
  });
}
