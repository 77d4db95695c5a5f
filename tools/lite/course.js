// What the course adds to JupyterLite: a bar above the lesson, saving, and new editions.
(() => {
  "use strict";

  const ROOT = new URL(".", document.currentScript.src);
  const FIRST_LESSON = "00-start-here.ipynb";
  const LESSON = /^([0-9a][0-9]-[a-z0-9-]+?)(-new-edition(-\d+)?)?\.ipynb$/;
  const LOCAL_KERNEL = {
    name: "python3",
    display_name: "Python 3 (ipykernel)",
    language: "python",
  };
  const SAVE_AFTER = 1000; // ms
  const SLOW_START = 60000;
  const MOST_PRINTED = 100000; // characters, by one cell
  const WHERE =
    "Your work is saved as you go, in this browser on this device only. Clearing the site's " +
    "data loses it, and so does closing a private window. Download keeps a copy of the open lesson.";

  let app, contents, bar;
  const unsaved = new Set();
  const failed = new WeakSet();
  const keepers = new WeakMap();

  // Before JupyterLite starts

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

  // Each print is a message from the worker. One by one, an endless loop's would freeze the page.
  window.Worker = class extends Worker {
    #held;
    #request;
    #printed = 0;

    constructor(...parts) {
      super(...parts);
      this.addEventListener("message", (event) => event.isTrusted && this.#gather(event));
    }

    #gather(event) {
      const { type, bundle, parentHeader } = event.data?._kernelMessage ?? {};
      if (type !== "stream") return this.#pass();
      event.stopImmediatePropagation();
      if (parentHeader.msg_id !== this.#request)
        [this.#request, this.#printed] = [parentHeader.msg_id, 0];
      if (this.#printed > MOST_PRINTED) return;
      this.#printed += bundle.text.length;
      if (this.#printed > MOST_PRINTED)
        bundle.text += "\n[What this cell goes on to print is not shown.]\n";
      if (this.#held?.bundle.name === bundle.name)
        return void (this.#held.bundle.text += bundle.text);
      this.#pass();
      this.#held = event.data._kernelMessage;
      setTimeout(() => this.#pass(), 100);
    }

    #pass() {
      const data = { _kernelMessage: this.#held };
      if (this.#held) this.dispatchEvent(new MessageEvent("message", { data }));
      this.#held = undefined;
    }
  };

  // The bar

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function button(label, action, properties = {}) {
    const onclick = async () => {
      made.disabled = true;
      try {
        await action();
      } catch (error) {
        say("error", `That did not work: ${error.message ?? error}`);
      }
      made.disabled = false;
    };
    const made = element("button", { onclick, ...properties }, label);
    return made;
  }

  // A notice replaces the last on its topic. One about a lesson shows while that is in front.
  function say(topic, words, { panel, actions = {} } = {}) {
    unsay(topic, panel);
    const notice = element("div", { className: "nim-notice", role: "status", topic, panel });
    const buttons = Object.entries(actions).map(([label, action]) =>
      button(label, async () => (await action(), notice.remove())),
    );
    const close = button("×", () => notice.remove(), { ariaLabel: "Close this message" });
    notice.append(element("span", {}, words), ...buttons, close);
    bar.node.append(notice);
    refresh();
  }

  const notices = () => [...bar.node.querySelectorAll(".nim-notice")];

  function unsay(topic, panel) {
    for (const n of notices()) if (n.topic === topic && n.panel === panel) n.remove();
  }

  function makeBar() {
    const explain = () =>
      notices().some((n) => n.topic === "where") ? unsay("where") : say("where", WHERE);
    const parts = {
      book: element("a", { href: new URL("../index.html", ROOT) }, "Book"),
      where: button("", explain, { className: "nim-where" }),
      download: button("Download", () => download(front())),
      fresh: button("Fresh copy", () => freshCopy(front())),
    };
    const row = element("div", {}, ...Object.values(parts));
    const node = element("aside", { id: "nim-bar", ariaLabel: "Your work" }, row);
    document.body.prepend(node);
    new ResizeObserver(() => {
      document.body.style.setProperty("--nim-bar", `${node.offsetHeight}px`);
      app?.shell.fit();
    }).observe(node);
    return { node, ...parts };
  }

  function refresh() {
    const panel = front();
    const lesson = panel && lessonOf(panel);
    bar.book.href = new URL(`../${lesson ?? "index"}.html`, ROOT);
    bar.download.hidden = !panel;
    bar.fresh.hidden = !lesson;
    const place = failed.has(panel) ? "Not saved" : "Saved in this browser only";
    bar.where.textContent = starting(panel) ? "Starting Python…" : place;
    for (const notice of notices()) notice.hidden = !!notice.panel && notice.panel !== panel;
  }

  // Notebooks and their copies

  const isNotebook = (widget) => !!widget?.context?.model?.cells;
  const front = () => (isNotebook(app?.shell.currentWidget) ? app.shell.currentWidget : undefined);
  const open = (path) => app.commands.execute("docmanager:open", { path });
  const text = (cell) => [cell.source].flat().join("");
  const edition = (notebook) => notebook?.metadata?.["nim-course"]?.edition;
  const work = ({ cells }) =>
    JSON.stringify(cells.map((c) => [content(c), c.execution_count ?? 0]));
  const stored = (path) => contents.get(path, { content: true, format: "json" }).catch(() => null);
  const store = (path, notebook) =>
    contents.save(path, { type: "notebook", format: "json", content: notebook });

  const content = (cell) => [
    cell.cell_type,
    text(cell),
    cell.metadata.slideshow?.slide_type ?? "",
    (cell.metadata.tags ?? []).filter((tag) => tag !== "raises-exception").sort(),
    cell.attachments ?? {},
  ];

  function lessonOf(panel) {
    const stem = LESSON.exec(panel.context.path)?.[1];
    return JSON.parse(settings.textContent).lessons.includes(stem) ? stem : undefined;
  }

  async function published(panel) {
    const reply = await fetch(`${ROOT}files/${lessonOf(panel)}.ipynb`).catch(() => null);
    if (!reply?.ok) throw new Error("the site could not be reached.");
    return reply.json();
  }

  // Stores NAME-label.ipynb, or else NAME-label-2.ipynb and so on, unless one of them will do.
  async function beside(path, label, notebook, willDo = () => false) {
    for (let number = 1; ; number++) {
      const name = path.replace(/(\.ipynb)?$/, `-${label}${number > 1 ? `-${number}` : ""}.ipynb`);
      if (!(await contents.get(name, { content: false }).catch(() => null)))
        await store(name, notebook);
      else if (!willDo((await stored(name))?.content)) continue;
      return name;
    }
  }

  // As Lesson.edited in nimlib/classroom/lesson.py. Doubt counts as edited, which loses nothing.
  async function edited(notebook) {
    const json = (value) =>
      Array.isArray(value) ? `[${value.map(json).join(", ")}]` : JSON.stringify(value);
    const cells = notebook.cells.filter((cell) => text(cell).trim()).map(content);
    const hex = (number, width) => number.toString(16).padStart(width, "0");
    const ascii = json(cells).replace(/[^\0-~]/g, (c) => `\\u${hex(c.charCodeAt(0), 4)}`);
    const digest = await crypto.subtle?.digest("SHA-256", new TextEncoder().encode(ascii));
    return [...new Uint8Array(digest, 0, 6)].map((n) => hex(n, 2)).join("") !== edition(notebook);
  }

  function download({ context }) {
    const notebook = context.model.toJSON();
    notebook.metadata.kernelspec = LOCAL_KERNEL;
    const file = new Blob([`${JSON.stringify(notebook, null, 1)}\n`], {
      type: "application/x-ipynb+json",
    });
    element("a", {
      href: URL.createObjectURL(file),
      download: context.path.split("/").pop(),
    }).click();
  }

  async function replace(panel, notebook) {
    await keepers.get(panel.context).replace(notebook);
    unsay("edition", panel);
  }

  async function freshCopy(panel) {
    const fresh = await published(panel);
    await panel.context.save(); // which takes up what another tab has saved
    const mine = panel.context.model.toJSON();
    if (work(mine) === work(fresh) && edition(mine) === edition(fresh) && !(await edited(mine))) {
      return say("copy", "This is a fresh copy already.", { panel });
    }
    const kept = await beside(panel.context.path, "old", mine);
    await replace(panel, fresh);
    const actions = { "Open yours": () => open(kept) };
    say("copy", `This is a fresh copy. Yours is kept as ${kept}.`, { panel, actions });
  }

  async function compareEditions(panel) {
    const fresh = lessonOf(panel) && (await published(panel).catch(() => null));
    const mine = panel.context.model.toJSON();
    if (!fresh || edition(fresh) === edition(mine)) return;
    if (!(await edited(mine))) {
      await replace(panel, fresh);
      return say("copy", "This is the lesson's new edition. You had not changed the old one.", {
        panel,
      });
    }
    const same = (notebook) => edition(notebook) === edition(fresh);
    const offer = async () =>
      open(await beside(`${lessonOf(panel)}.ipynb`, "new-edition", fresh, same));
    const words =
      "The site has a new edition of this lesson. It opens beside your copy, which is kept.";
    say("edition", words, { panel, actions: { "Open the new edition": offer } });
  }

  // Saving

  function keepSaved(panel) {
    const { context } = panel;
    const save = context.save.bind(context);
    let known = work(context.model.toJSON()); // what storage held when this tab last looked
    let queue = Promise.resolve();
    let timer;
    const inTurn = (task) => (queue = queue.catch(() => {}).then(task));

    async function fromElsewhere() {
      const file = await contents.get(context.path, { content: false }).catch(() => null);
      if (!file || file.last_modified === context.contentsModel.last_modified) return;
      const theirs = (await stored(context.path))?.content;
      return theirs && work(theirs) !== known ? theirs : undefined;
    }

    // JupyterLab would ask which of two tabs' work to throw away.
    context.lastModifiedCheckMargin = Infinity;
    context.save = () =>
      inTurn(async () => {
        if (context.isDisposed) return;
        const theirs = await fromElsewhere();
        const mine = work(context.model.toJSON());
        if (theirs && mine === known) return reload();
        if (theirs && mine !== work(theirs)) {
          const kept = await beside(context.path, "other-tab", theirs);
          const words = `This notebook was also changed in another tab. That version is kept as ${kept}.`;
          say("tabs", words, { panel, actions: { "Open it": () => open(kept) } });
        }
        await save().catch((error) => {
          failed.add(panel);
          say("saving", "This browser could not save your work. Press Download to keep it.", {
            panel,
          });
          throw error;
        });
        failed.delete(panel);
        unsay("saving", panel);
        refresh();
        known = mine;
        if (!timer) unsaved.delete(context);
      });

    async function reload() {
      await context.revert();
      known = work(context.model.toJSON());
      clearTimeout(timer);
      timer = undefined;
      unsaved.delete(context);
    }

    keepers.set(context, {
      replace: (notebook) => inTurn(() => store(context.path, notebook).then(reload)),
      catchUp: () =>
        inTurn(async () => {
          if ((await fromElsewhere()) && work(context.model.toJSON()) === known) await reload();
        }),
    });
    context.model.contentChanged.connect(() => {
      unsaved.add(context);
      timer ??= setTimeout(() => ((timer = undefined), context.save()), SAVE_AFTER);
    });
    context.disposed.connect(() => unsaved.delete(context));
  }

  function catchUp() {
    for (const widget of app.shell.widgets("main")) keepers.get(widget.context)?.catchUp();
  }

  function saveNow(event) {
    for (const context of unsaved) context.save();
    if (unsaved.size) event.preventDefault(); // before unloading, the browser then asks
  }

  // Python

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

  // Starting

  const arrivals = new WeakMap();
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  function arrive(panel) {
    const prepare = async () => {
      await panel.context.ready;
      if (!keepers.has(panel.context)) keepSaved(panel);
      watchPython(panel);
      await compareEditions(panel);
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

  // On a phone the side bars take a sixth of the width. View → File Browser brings one back.
  function makeRoom(shell) {
    const tidy = () => {
      for (const [side, closed] of [
        ["left", shell.leftCollapsed],
        ["right", shell.rightCollapsed],
      ]) {
        if (shell.isSideTabBarVisible(side) === closed) shell.toggleSideTabBarVisibility(side);
      }
    };
    shell.layoutModified.connect(tidy);
    shell.currentChanged.connect(() => shell.collapseLeft());
    [...shell.widgets("bottom")].forEach((statusBar) => statusBar.parent.hide());
    tidy();
  }

  // A menu acts on the item that the pointer last moved over, and a tap need not move at all.
  function tapMenu({ pointerType, target, clientX, clientY }) {
    if (pointerType !== "touch" || !target.closest(".lm-Menu")) return;
    // Or the tap would go on to click whatever the menu had covered.
    target.addEventListener("touchend", (end) => end.preventDefault(), { once: true });
    target.dispatchEvent(new PointerEvent("pointermove", { bubbles: true, clientX, clientY }));
  }

  // JupyterLab would scroll to a link's target before the cells above it have their height.
  function scrollLate(panel) {
    panel.setFragment = async (fragment) => {
      await panel.revealed;
      for (let height, tries = 20; tries-- && height !== panel.content.outerNode.scrollHeight;) {
        height = panel.content.outerNode.scrollHeight;
        await pause(200);
      }
      await panel.content.setFragment(fragment);
      panel.content.deselectAll();
    };
  }

  async function start() {
    const asked = new URLSearchParams(location.search);
    bar = makeBar();
    refresh();
    while (!window.jupyterapp) await pause(50);
    await window.jupyterapp.restored;
    app = window.jupyterapp;
    contents = app.serviceManager.contents;
    if (innerWidth < 1000) app.shell.collapseLeft();
    if (innerWidth <= 600) makeRoom(app.shell);
    app.docRegistry
      .getWidgetFactory("Notebook")
      .widgetCreated.connect((_, panel) => scrollLate(panel));
    app.shell.currentChanged.connect(follow);
    app.commands.commandExecuted.connect(
      (_, { id }) => /interrupt/.test(id) && offerRestart(front()),
    );
    contents.fileChanged.connect(catchUp); // an upload may replace an open notebook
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

    let path = asked.get("path") || FIRST_LESSON;
    if (!(await contents.get(path, { content: false }).catch(() => null))) {
      say("error", `There is no ${path} in this browser, so this is the first lesson.`);
      path = FIRST_LESSON;
    }
    const panel = await open(path);
    for (const widget of [...app.shell.widgets("main")])
      if (panel && !widget.context) widget.close();
    if (!isNotebook(panel)) return;
    await arrive(panel);
    if (asked.has("cell")) panel.setFragment(`#cell-id=${asked.get("cell")}`);
  }

  addEventListener("DOMContentLoaded", start);
})();
