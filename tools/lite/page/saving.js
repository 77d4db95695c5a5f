// Saving after each change, with no work lost between two tabs.

const SAVE_AFTER = 1000; // ms

const unsaved = new Set();
const failed = new WeakSet();
const keepers = new WeakMap();

function keepSaved(panel) {
  const { context } = panel;
  const save = context.save.bind(context);
  let known = context.model.toJSON(); // what storage held when this tab last looked
  let queue = Promise.resolve();
  let timer;
  // The book's pages take this lock too, so none saves between our looking and our saving.
  const alone = (task) => navigator.locks?.request(`${STORAGE} saving`, task) ?? task();
  const inTurn = (task) => (queue = queue.catch(() => {}).then(() => alone(task)));
  const isUnchanged = () => work(context.model.toJSON()) === work(known);

  async function fromElsewhere() {
    const file = await contents.get(context.path, { content: false }).catch(() => null);
    if (!file || file.last_modified === context.contentsModel.last_modified) return;
    const theirs = (await stored(context.path))?.content;
    return theirs && work(theirs) !== work(known) ? theirs : undefined;
  }

  // JupyterLab would ask which of two tabs' work to throw away.
  context.lastModifiedCheckMargin = Infinity;
  context.save = () =>
    inTurn(async () => {
      if (context.isDisposed) return;
      const theirs = await fromElsewhere();
      if (theirs && isUnchanged()) return reload();
      if (theirs && work(context.model.toJSON()) !== work(theirs) && !takeUp(context.model, known, theirs)) {
        const kept = await storeCopy(context.path, "other-tab", theirs);
        const words = `This notebook was also changed in another tab. That version is kept as ${kept}.`;
        say("tabs", words, { panel, actions: { "Open it": () => open(kept) } });
      }
      const mine = context.model.toJSON();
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
    known = context.model.toJSON();
    clearTimeout(timer);
    timer = undefined;
    unsaved.delete(context);
    updateLesson(panel).catch(complain); // an upload or a stale tab may have left an earlier edition
  }

  keepers.set(context, {
    replace: (notebook) => inTurn(() => store(context.path, notebook).then(reload)),
    catchUp: () =>
      inTurn(async () => {
        if ((await fromElsewhere()) && isUnchanged()) await reload();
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
