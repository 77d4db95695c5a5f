// Saving after each change, with no work lost between two tabs.

const SAVE_AFTER = 1000; // ms

const unsaved = new Set();
const failed = new WeakSet();
const keepers = new WeakMap();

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
        const kept = await storeCopy(context.path, "other-tab", theirs);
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
    updateLesson(panel).catch(complain); // an upload or a stale tab may have left an earlier edition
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

const saveAll = () => Promise.allSettled([...unsaved].map((context) => context.save()));

function saveNow(event) {
  saveAll();
  if (unsaved.size) event.preventDefault(); // before unloading, the browser then asks
}
