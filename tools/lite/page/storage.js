// How JupyterLite comes by its files: its storage is named, and the lessons are kept out of the cache.

const ROOT = new URL(".", document.currentScript.src);

// Its loader writes the settings into the page. One origin may serve several copies of the site.
const settings = document.getElementById("jupyter-config-data");
new MutationObserver((_, observer) => {
  observer.disconnect();
  const name = `nim-course ${ROOT.pathname}`;
  const names = { contentsStorageName: name, settingsStorageName: `${name} settings` };
  settings.textContent = JSON.stringify({ ...JSON.parse(settings.textContent), ...names });
}).observe(settings, { childList: true });

// These keep their addresses from one edition to the next, so the cache is only for when offline.
const plainFetch = window.fetch.bind(window);
const changing = ["files/", "api/contents/", "jupyter-lite.json"].map((path) => ROOT + path);
window.fetch = (address, options) =>
  changing.some((start) => String(address).startsWith(start))
    ? plainFetch(address, { ...options, cache: "no-cache" }).catch(() =>
        plainFetch(address, { ...options, cache: "force-cache" }),
      )
    : plainFetch(address, options);

// A file holds an output's text as a list of lines. Jupyter's server joins them, but JupyterLite
// does not, and would show the list with its commas.
function joinLines(manager) {
  const get = manager.get.bind(manager);
  manager.get = async (...request) => {
    const file = await get(...request);
    for (const output of file.content?.cells?.flatMap((cell) => cell.outputs ?? []) ?? []) {
      if (Array.isArray(output.text)) output.text = output.text.join("");
      for (const [type, value] of Object.entries(output.data ?? {}))
        if (Array.isArray(value) && !type.endsWith("json")) output.data[type] = value.join("");
    }
    return file;
  };
}
