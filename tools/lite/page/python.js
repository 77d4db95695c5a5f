// Saying when Python will not start, or cannot be interrupted.

const SLOW_START = 60000;

const kernelOf = (panel) => panel?.sessionContext.session?.kernel;
const starting = (panel) =>
  kernelOf(panel)
    ? /unknown|starting/.test(kernelOf(panel).status)
    : panel?.sessionContext.isReady === false;
const restart = (panel) => ({
  "Restart Python": () => void panel.sessionContext.restartKernel(),
});

function noPython(panel, how) {
  if (!starting(panel)) return;
  const words = `Python ${how}. Check your connection, and reload the page. Your work is saved.`;
  say("python", words, { panel });
}

function watchPython(panel) {
  let timer;
  const changed = () => {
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
  changed();
}

// Without headers that a plain host does not send, the stop button only drops the waiting cells.
function offerRestart(panel) {
  if (kernelOf(panel)?.status !== "busy") return;
  const words =
    "A browser cannot interrupt Python. Restarting stops the cell, and keeps all that you " +
    "have written; then run the cells above it again.";
  say("python", words, { panel, actions: restart(panel) });
}
