// A notebook's copies: downloaded, fresh, and set aside.

const WORK = "nim-work"; // a cell's verdicts and choices, in its metadata
const LOCAL_KERNEL = {
  name: "python3",
  display_name: "Python 3 (ipykernel)",
  language: "python",
};

const isNotebook = (widget) => !!widget?.context?.model?.cells;
const front = () => (isNotebook(app?.shell.currentWidget) ? app.shell.currentWidget : undefined);
const open = (path) => app.commands.execute("docmanager:open", { path });
const text = (cell) => [cell.source].flat().join("");
const edition = (notebook) => notebook?.metadata?.["nim-course"]?.edition;
const work = ({ cells }) =>
  JSON.stringify(cells.map((c) => [content(c), c.metadata[WORK], c.execution_count ?? 0]));
const stored = (path) => contents.get(path, { content: true, format: "json" }).catch(() => null);
const exists = (path) => contents.get(path, { content: false }).then(() => true, () => false);
const store = (path, notebook) =>
  contents.save(path, { type: "notebook", format: "json", content: notebook });

const content = (cell) => [
  cell.cell_type,
  text(cell),
  cell.metadata.slideshow?.slide_type ?? "",
  (cell.metadata.tags ?? []).filter((tag) => tag !== "raises-exception").sort(),
  cell.attachments ?? {},
];

const isLesson = (path) => JSON.parse(settings.textContent).lessons.some((name) => path === `${name}.ipynb`);

function lessonOf({ context: { path } }) {
  return isLesson(path) ? path.replace(/\.ipynb$/, "") : undefined;
}

async function published(lesson) {
  const reply = await fetch(`${ROOT}files/${lesson}.ipynb`).catch(() => null);
  if (!reply?.ok) throw new Error("the site could not be reached.");
  return reply.json();
}

// NAME-label.ipynb, then NAME-label-2.ipynb and so on.
function labelled(path, label, number) {
  return path.replace(/(\.[^./]+)?$/, `-${label}${number > 1 ? `-${number}` : ""}$1`);
}

// Stores a notebook under the first such name that is free.
async function storeCopy(path, label, notebook) {
  let number = 1;
  while (await exists(labelled(path, label, number))) number++;
  await store(labelled(path, label, number), notebook);
  return labelled(path, label, number);
}

// As Lesson.edited in nimlib/study/lesson.py. Doubt counts as edited, which loses nothing.
async function edited(notebook) {
  if (notebook.cells.some((cell) => WORK in cell.metadata)) return true;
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
  handOver(context.path.split("/").pop(), "application/x-ipynb+json", notebook);
}

function handOver(name, type, value) {
  const file = new Blob([`${JSON.stringify(value, null, 1)}\n`], { type });
  element("a", { href: URL.createObjectURL(file), download: name }).click();
}

const replace = (panel, notebook) => keepers.get(panel.context).replace(notebook);

async function freshCopy(panel) {
  const fresh = await published(lessonOf(panel));
  await panel.context.save(); // which takes up what another tab has saved
  const mine = panel.context.model.toJSON();
  if (work(mine) === work(fresh) && edition(mine) === edition(fresh) && !(await edited(mine))) {
    return say("copy", "This is a fresh copy already.", { panel });
  }
  const kept = await storeCopy(panel.context.path, "old", mine);
  await replace(panel, fresh);
  const actions = { "Open yours": () => open(kept) };
  say("copy", `This is a fresh copy. Yours is kept as ${kept}.`, { panel, actions });
}
