// The browser's storage for notebooks. It's JupyterLite's, so that both show the same work.

import { SITE } from "./files.js";

/** The name that tools/lite/page/storage.js gives it. */
export const STORAGE = `nim-course ${SITE.pathname}lite/`;
const STORE = "files";
const PATIENCE = 15_000; // milliseconds; a paused tab can hold the storage for ever
// JupyterLite would add these itself. But if the reader left it at that moment, WebKit would pause
// the change along with the page, and then no other page could open the storage.
const LITE_STORES = ["checkpoints", "counters", "local-forage-detect-blob-support"];

const channel = new BroadcastChannel(STORAGE);

/** Call `listener` whenever another tab may have changed the files. */
export function whenChangedElsewhere(listener) {
  channel.addEventListener("message", listener);
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}

/**
 * Run `task(files)` as one transaction, so that no other tab can come between its steps.
 * It may wait only for the methods of `files`.
 */
export async function withFiles(mode, task) {
  const database = await openDatabase();
  try {
    const transaction = database.transaction(STORE, mode);
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = task(new Files(transaction.objectStore(STORE)));
    working.catch(() => transaction.error || transaction.abort());
    const [outcome] = await Promise.all([working, finished]);
    if (mode === "readwrite") channel.postMessage(null);
    return outcome;
  } finally {
    database.close(); // or JupyterLite could not add its other stores
  }
}

/** JupyterLite looks at a file and saves it in two steps. It holds this lock, so we can't come between. */
export function saveAlone(task) {
  const save = () => withFiles("readwrite", task);
  return navigator.locks?.request(`${STORAGE} saving`, save) ?? save();
}

class Files {
  constructor(store) {
    this.store = store;
  }

  paths() {
    return result(this.store.getAllKeys());
  }

  /** The file's `path`, `last_modified` and JSON `content`, which is null if it's damaged. */
  async read(path) {
    const file = await result(this.store.get(path));
    return file && { ...file, content: contentOf(file) };
  }

  async write(path, content) {
    const folder = path.split("/").slice(0, -1).join("/");
    if (folder) await this.#put(folder, "directory", []);
    await this.#put(path, path.endsWith(".ipynb") ? "notebook" : "file", content);
  }

  remove(path) {
    return result(this.store.delete(path));
  }

  async #put(path, type, content) {
    const now = new Date().toISOString();
    const file = {
      name: path.split("/").pop(),
      path,
      type,
      format: "json",
      mimetype: "application/json",
      writable: true,
      created: (await result(this.store.get(path)))?.created ?? now,
      last_modified: now,
      size: JSON.stringify(content).length,
      content,
    };
    await result(this.store.put(file, path));
  }
}

// JupyterLite keeps an upload in the form that it arrived in.
function contentOf({ format, content }) {
  try {
    if (format === "base64") {
      return JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0))));
    }
    return format === "text" ? JSON.parse(content) : content;
  } catch {
    return null;
  }
}

async function openDatabase(version) {
  const request = indexedDB.open(STORAGE, version);
  const lacks = (store) => !request.result.objectStoreNames.contains(store);
  request.onupgradeneeded = () => {
    for (const store of [STORE, ...LITE_STORES].filter(lacks)) request.result.createObjectStore(store);
  };
  const tooLate = new Promise((_, reject) => setTimeout(reject, PATIENCE, new Error("The storage didn't open.")));
  const database = await Promise.race([result(request), tooLate]).catch((error) => {
    request.onsuccess = () => request.result.close();
    throw error;
  });
  if (!lacks(STORE)) return database;
  database.close();
  return openDatabase(database.version + 1); // only a new version can add a store
}

function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
