// Python for a page. It's fetched once, and can then be started in any number of workers.

import { element, idle } from "./dom.js";
import { addressOf, factsOf, savesData, unpacked } from "./files.js";

const PARTS = ["worker.js", "pyodide.js", "mjs.bin", "zip.bin", "lock.bin", "wasm.bin"];
const SIZE = PARTS.reduce((total, part) => total + factsOf(part).size, 0);
const PATIENCE = 400; // milliseconds before we say that Python is busy

export const OPENED_AS_FILE = location.protocol === "file:";

/** Why a request got no answer. `reason` is "unavailable", "crashed", "slow" or whatever `stop` was given. */
export class NoAnswer extends Error {
  constructor(reason) {
    super(`Python gave no answer: ${reason}`);
    this.reason = reason;
  }
}

let fetching; // the promise of Python's parts
let received = 0; // bytes

async function fetchParts() {
  received = 0;
  const count = (bytes) => {
    received += bytes;
    showProgress();
  };
  const packed = (file, type) => unpacked(addressOf(file), type, count);
  const script = async (file) => {
    const response = await fetch(addressOf(file));
    if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
    count(factsOf(file).size);
    return new Blob([await response.text()], { type: "text/javascript" });
  };
  const [worker, loader, runtime, library, lock, wasm] = await Promise.all([
    script("worker.js"),
    script("pyodide.js"),
    packed("mjs.bin", "text/javascript").then((response) => response.blob()),
    packed("zip.bin", "application/zip").then((response) => response.blob()),
    packed("lock.bin", "application/json").then((response) => response.json()),
    WebAssembly.compileStreaming(packed("wasm.bin", "application/wasm")),
  ]);
  return { worker: URL.createObjectURL(worker), loader, runtime, library, lock, wasm };
}

export function fetchPython() {
  fetching ??= fetchParts().catch((error) => {
    fetching = undefined; // so that the next tap tries again
    throw error;
  });
  return fetching;
}

async function launch() {
  const { worker: script, ...rest } = await fetchPython();
  const worker = new Worker(script, { type: "module" });
  await new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.failed ? reject(new Error(data.failed)) : resolve());
    worker.onerror = reject;
    worker.postMessage(rest);
  }).catch((error) => {
    worker.terminate();
    throw error;
  });
  worker.onmessage = null;
  return worker;
}

const everyPython = [];

/** One worker. It starts when it's first needed, and again after it has stopped. */
export class Python {
  #starting; // the promise of the worker
  #waiting = []; // the worker answers in order, so this says whose each answer is
  #deadline;
  running = false;

  /** `busyWords` are shown when an answer takes a while. After `seconds`, if given, the worker is stopped. */
  constructor(busyWords, seconds) {
    this.busyWords = busyWords;
    this.seconds = seconds;
    everyPython.push(this);
  }

  get isAwaited() {
    return this.#waiting.some(({ quiet }) => !quiet);
  }

  /** Call a Python function, by its full name, that takes and returns JSON. */
  ask(call, request, { quiet = false } = {}) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject, quiet });
      const message = { call, request: JSON.stringify(request) };
      this.start().then((worker) => worker?.postMessage(message));
      if (this.#waiting.length === 1) this.#restartClock();
      showProgress();
    });
  }

  /** Resolves when Python is running, or when it has failed to start. */
  start() {
    if (this.#starting) return this.#starting;
    const isWanted = () => this.#starting === starting; // it may be stopped before it has started
    const starting = (this.#starting = launch().then(
      (worker) => {
        if (isWanted()) this.#listenTo(worker);
        return worker;
      },
      (error) => {
        console.error(error);
        if (isWanted()) this.stop("unavailable");
      },
    ));
    return starting;
  }

  async startWhenIdle() {
    await idle();
    if (!savesData() && !OPENED_AS_FILE) await this.start();
  }

  stop(reason) {
    this.#starting?.then((worker) => worker?.terminate());
    this.#starting = undefined;
    this.running = false;
    this.#restartClock();
    for (const { reject } of this.#waiting.splice(0)) reject(new NoAnswer(reason));
    showProgress();
  }

  #listenTo(worker) {
    worker.onmessage = ({ data }) => this.#hear(data);
    worker.onerror = () => this.stop("crashed");
    this.running = true;
    this.#restartClock();
    showProgress();
  }

  #restartClock() {
    clearTimeout(this.#deadline);
    if (this.running && this.#waiting.length && this.seconds) {
      this.#deadline = setTimeout(() => this.stop("slow"), this.seconds * 1000);
    }
  }

  #hear({ reply, failed }) {
    if (failed) {
      console.error(failed);
      this.stop("crashed");
    } else {
      this.#waiting.shift()?.resolve(JSON.parse(reply));
      this.#restartClock();
      showProgress();
    }
  }
}

const words = element("span");
const bar = element("progress", { ariaHidden: "true" });
const notice = element("div", { className: "nim-progress-notice", hidden: true, role: "status" }, words, bar);
document.body.append(notice);
let slow;

// Nothing is shown unless someone is waiting.
function showProgress() {
  clearTimeout(slow);
  const awaited = everyPython.filter((python) => python.isAwaited);
  if (awaited.some((python) => !python.running)) {
    const share = received / SIZE;
    tell(share < 1 ? `Fetching Python (${Math.round(SIZE / 1e6)} MB)…` : "Starting Python…", share);
  } else {
    tell("");
    if (awaited.length) slow = setTimeout(tell, PATIENCE, awaited[0].busyWords);
  }
}

function tell(text, share) {
  if (words.textContent !== text) words.textContent = text;
  if (share < 1) bar.value = share;
  else bar.removeAttribute("value");
  notice.hidden = !text;
}
