// Opening the lesson that the address names, and wiring up the other parts.

let app, contents;
const arrivals = new WeakMap();
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function arrive(panel) {
  const prepare = async () => {
    await panel.context.ready;
    if (!keepers.has(panel.context)) keepSaved(panel);
    watchPython(panel);
    keepResults(panel.context.model);
    await updateLesson(panel);
  };
  if (!arrivals.has(panel)) {
    arrivals.set(panel, prepare());
    panel.context.pathChanged.connect(follow);
  }
  return arrivals.get(panel);
}

// The address names the notebook in front, so that a reload comes back to it.
function follow() {
  const panel = front();
  if (panel) {
    history.replaceState(null, "", `?${new URLSearchParams({ path: panel.context.path })}`);
    arrive(panel);
  }
  refresh();
}

async function start() {
  const asked = new URLSearchParams(location.search);
  bar = makeBar();
  refresh();
  while (!window.jupyterapp) await pause(50);
  await window.jupyterapp.restored;
  app = window.jupyterapp;
  contents = app.serviceManager.contents;
  joinLines(contents);
  if (innerWidth < 1000) app.shell.collapseLeft();
  if (innerWidth <= 600) makeRoom(app.shell);
  app.docRegistry
    .getWidgetFactory("Notebook")
    .widgetCreated.connect((_, panel) => scrollLate(panel));
  app.shell.currentChanged.connect(follow);
  app.commands.commandExecuted.connect((_, { id, result }) => {
    if (/interrupt/.test(id)) offerRestart(front());
    if (id === "notebook:run-cell-and-select-next" && !presenting()) showResult(front(), result);
  });
  contents.fileChanged.connect(catchUp); // an upload may replace an open notebook
  const book = new BroadcastChannel(STORAGE); // its pages show the same work
  contents.fileChanged.connect(() => book.postMessage(null));
  addEventListener("pointerdown", tapMenu, true);
  addEventListener("focus", catchUp);
  addEventListener("beforeunload", saveNow);
  document.addEventListener("visibilitychange", (e) =>
    document.hidden ? saveNow(e) : catchUp(),
  );
  // JupyterLite reports a kernel that failed to start in no other way.
  addEventListener("unhandledrejection", ({ reason }) => {
    if (typeof reason === "string" && !/disposed/.test(reason))
      noPython(front(), "could not be loaded");
  });

  const first = JSON.parse(settings.textContent).firstLesson;
  let path = asked.get("path") || first;
  await exists(path); // after any request, JupyterLite has opened its storage
  await updateLessons().catch(complain);
  if (!(await exists(path))) path = path.replace(EXTRA_COPY, ".ipynb"); // it has just been merged
  if (!(await exists(path))) {
    say("error", `There is no ${path} in this browser, so this is the first lesson.`);
    path = first;
  }
  watchWork().catch(complain);
  const panel = await open(path);
  for (const widget of [...app.shell.widgets("main")])
    if (panel && !widget.context) widget.close();
  if (!isNotebook(panel)) return;
  await arrive(panel);
  if (presenting()) await app.commands.execute("deck:stop"); // left on in an earlier visit
  if (asked.has("cell")) panel.setFragment(`#cell-id=${asked.get("cell")}`);
}

addEventListener("DOMContentLoaded", start);
