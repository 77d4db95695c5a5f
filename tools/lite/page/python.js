// Saying when Python will not start, may be stuck, or cannot be interrupted.

const SLOW_START = 60000;
const SLOW_CELL = 15000;

const kernelOf = (panel) => panel?.sessionContext.session?.kernel;
const starting = (panel) =>
  kernelOf(panel)
    ? /unknown|starting/.test(kernelOf(panel).status)
    : panel?.sessionContext.isReady === false;
const restart = (panel) => ({
  "Restart Python": () => {
    panel.sessionContext.restartKernel();
    const words = "The cell was stopped. Mend it, and run the cells above it again.";
    say("stopped", words, { panel });
  },
});

function noPython(panel, how) {
  if (!starting(panel)) return;
  const words = `Python ${how}. Check your connection, and reload the page. Your work is saved.`;
  say("python", words, { panel });
}

function watchPython(panel) {
  let timer, busy;
  const changed = () => {
    if (kernelOf(panel)?.status === "busy") busy ??= setTimeout(slowCell, SLOW_CELL, panel);
    else busy = clearTimeout(busy);
    if (starting(panel)) {
      timer ??= setTimeout(() => noPython(panel, "is taking long to start"), SLOW_START);
    } else {
      timer = clearTimeout(timer);
      if (kernelOf(panel)?.status === "idle") unsay("python", panel);
    }
    refresh();
  };
  panel.sessionContext.statusChanged.connect(changed);
  panel.sessionContext.kernelChanged.connect(changed);
  panel.model.contentChanged.connect(() => panel.content.mode === "edit" && unsay("stopped", panel));
  changed();
}

// The cell says so too, but after Run All it may be far out of sight.
function slowCell(panel) {
  const cell = panel.content.widgets.find(({ model }) => model.executionState === "running");
  if (!cell || said("python", panel)) return;
  const show = () => panel.setFragment(`#cell-id=${cell.model.id}`);
  const words = "A cell is taking a long time. If it is stuck, press ■.";
  say("python", words, { panel, actions: { "Show the cell": show } });
}

// Without headers that a plain host does not send, the stop button only drops the waiting cells.
function offerRestart(panel) {
  if (kernelOf(panel)?.status !== "busy") return;
  const words =
    "A browser cannot interrupt Python. Restarting stops the cell, and keeps all that you " +
    "have written.";
  say("python", words, { panel, actions: restart(panel) });
}
