// How JupyterLite comes by its files: its storage is named, and the lessons are kept out of the cache.

const ROOT = new URL(".", document.currentScript.src);
const STORAGE = `nim-course ${ROOT.pathname}`;

// Its loader writes the settings into the page. One origin may serve several copies of the site.
const settings = document.getElementById("jupyter-config-data");
new MutationObserver((_, observer) => {
  observer.disconnect();
  const names = { contentsStorageName: STORAGE, settingsStorageName: `${STORAGE} settings` };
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

// An upload may be stored in base64, and a damaged notebook can be had in no other form.
function storedFile(path) {
  const raw = () => contents.get(path, { content: true });
  return /\.(ipynb|json)$/.test(path) ? contents.get(path, { content: true, format: "json" }).catch(raw) : raw();
}

// The files that are in the browser's storage, as opposed to those that are only on the site.
async function storedPaths() {
  const result = (request) => new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  const database = await result(indexedDB.open(STORAGE));
  const made = database.objectStoreNames.contains("files");
  const paths = made ? await result(database.transaction("files").objectStore("files").getAllKeys()) : [];
  database.close();
  return paths;
}

const storedFiles = async () => Promise.all((await storedPaths()).map(storedFile));

// Python sees the files through a service worker. Where there is none, it asks for the notebooks.
window.Worker = class extends Worker {
  constructor(...parts) {
    super(...parts);
    this.addEventListener("message", async ({ data, ports }) => {
      if (data !== "nim-course: send the notebooks") return;
      const files = await saveAll().then(storedFiles).catch(() => null);
      const notebooks = files?.filter(({ path }) => /^[^/]+\.ipynb$/.test(path));
      ports[0].postMessage(JSON.stringify(notebooks ?? null));
    });
  }
};
