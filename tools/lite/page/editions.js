// Bringing saved lessons up to the site's edition. Moving the work in them is left to the Python
// that the launcher uses, in nimlib/study/editions.py. It runs in a worker of its own, only when needed.

const EARLIER = "earlier-editions/";
const UNFINISHED = `${EARLIER}unfinished-update.json`;
const EXTRA_COPY = /-(new-edition|from-notebooks)(-\d+)?\.ipynb$/; // as in earlier_formats/copies.py

let moving; // the move that is under way
let postponed = false; // until the page is next loaded

const siteEdition = (path) => JSON.parse(settings.textContent).editions[path];

// As the page starts, and after a backup is restored.
async function updateLessons() {
  const paths = await storedPaths();
  const isExtra = (path) => EXTRA_COPY.test(path) && isLesson(path.replace(EXTRA_COPY, ".ipynb"));
  const needsMoving = async (path) => {
    const notebook = (await stored(path))?.content;
    return notebook?.cells && edition(notebook) !== siteEdition(path) && edited(notebook);
  };
  const outdated = await Promise.all(paths.filter(isLesson).map(needsMoving));
  if (outdated.some(Boolean) || paths.some(isExtra) || paths.includes(UNFINISHED)) await moveWork();
}

// As a lesson opens. It may have been uploaded, or the site may have changed since the page loaded.
async function updateLesson(panel) {
  const fresh = lessonOf(panel) && (await published(lessonOf(panel)).catch(() => null));
  const mine = panel.context.model.toJSON();
  if (!fresh || edition(fresh) === edition(mine)) return;
  if (await edited(mine)) return moveWork();
  await replace(panel, fresh);
  say("copy", "This is the lesson's new edition. You had not changed the old one.", { panel });
}

function moveWork() {
  if (!postponed) moving ??= moveBehindADialog().finally(() => (moving = undefined));
  return moving;
}

// The dialog keeps the learner from typing into a lesson that is about to be replaced.
async function moveBehindADialog() {
  const later = element("button", { onclick: () => dialog.close() }, "Not now");
  const words = "The course has a new edition. We're moving your work into it, which takes a moment…";
  const dialog = element("dialog", { id: "nim-moving", ariaLabel: "A new edition" }, element("p", {}, words), later);
  const putOff = new Promise((resolve) => (dialog.onclose = () => resolve(null)));
  document.body.append(dialog);
  dialog.showModal();
  const python = startPython();
  const retry = { actions: { "Try again": () => void ((postponed = false), moveWork()) } };
  try {
    const report = await oneTabAtATime(async () => {
      const plan = await Promise.race([planMove(python), putOff]);
      later.disabled = true;
      dialog.oncancel = (event) => event.preventDefault();
      for (const step of plan?.steps ?? []) await takeStep(step);
      return plan?.report;
    }, putOff);
    postponed = report === undefined;
    if (postponed) say("edition", "Your lessons are still the earlier edition, with all your work.", retry);
    else if (report) say("edition", report);
  } catch (error) {
    console.error(error);
    postponed = true;
    say("edition", `Your work is safe, but it couldn't be moved into the new edition: ${error.message}`, retry);
  } finally {
    python.stop();
    dialog.remove();
  }
}

// A page on plain http has no locks. There, `planMove` still notices what another tab has saved.
function oneTabAtATime(task, putOff) {
  if (!navigator.locks) return task();
  const waiting = new AbortController();
  putOff.then(() => waiting.abort());
  return navigator.locks.request(`${STORAGE} editions`, { signal: waiting.signal }, task).catch((error) => {
    if (error.name !== "AbortError") throw error;
  });
}

async function planMove(python) {
  const names = JSON.parse(settings.textContent).lessons;
  const texts = names.map(async (name) => [`${name}.ipynb`, JSON.stringify(await published(name))]);
  const lessons = Object.fromEntries(await Promise.all(texts));
  for (;;) {
    const files = await filesToMove();
    const plan = await python.ask({ lessons, files });
    if (JSON.stringify(files) === JSON.stringify(await filesToMove())) return plan;
  }
}

async function filesToMove() {
  await saveAll();
  if (unsaved.size && [...app.shell.widgets("main")].some((panel) => failed.has(panel))) {
    throw new Error("this browser's storage is full.");
  }
  const matters = (path) => path.startsWith(EARLIER) || /^[^/]+\.ipynb$/.test(path);
  const files = await Promise.all((await storedPaths()).filter(matters).map(storedFile));
  return files
    .filter(({ type }) => type !== "directory")
    .map(({ path, last_modified, content }) => ({ path, last_modified, text: JSON.stringify(content) }));
}

async function takeStep({ path, text }) {
  if (text !== null) {
    const type = path.endsWith(".ipynb") ? "notebook" : "file";
    return putFile({ path, type, format: "json", content: JSON.parse(text) });
  }
  for (const widget of [...app.shell.widgets("main")]) if (widget.context?.path === path) widget.dispose();
  await contents.delete(path);
}

// This function's text is run as the worker.
function pythonWorker(pyodideUrl, lockFileURL) {
  const started = import(pyodideUrl)
    .then(({ loadPyodide }) => loadPyodide({ lockFileURL, packages: ["nim-course"] }))
    .then((python) => python.pyimport("nimlib.study.browser_editions"))
    .catch(() => null);
  onmessage = async ({ data }) => {
    const module = await started;
    try {
      postMessage(module ? { reply: module.plan(data) } : { error: "Python could not be loaded." });
    } catch (error) {
      postMessage({ error: error.message.trim().split("\n").pop() });
    }
  };
}

function startPython() {
  const [kernel] = Object.values(JSON.parse(settings.textContent).litePluginSettings);
  const addresses = ["pyodide/pyodide.mjs", kernel.loadPyodideOptions.lockFileURL].map((path) => new URL(path, ROOT));
  const script = new Blob([`(${pythonWorker})(...${JSON.stringify(addresses)})`], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(script), { type: "module" });
  const broken = new Promise((resolve) => (worker.onerror = () => resolve({ error: "Python could not be loaded." })));
  async function ask(request) {
    const answered = new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    worker.postMessage(JSON.stringify(request));
    const { reply, error } = await Promise.race([answered, broken]);
    if (error) throw new Error(error);
    return JSON.parse(reply);
  }
  return { ask, stop: () => worker.terminate() };
}
