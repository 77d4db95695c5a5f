// One file with all of a learner's work. A browser may clear a site's storage: Safari does so after
// seven days without a visit. docs/browser.md has the file's format.

const BACKUP_FORMAT = "nim-course work";
const BACKUP_NAME = /^nim-course-work.*\.json$/;
const BACKED_UP = `${STORAGE} backed up`; // in localStorage: each file's fingerprint at the last backup

const fingerprints = new Map(); // of each file that holds work now
let lasting; // has the browser promised to keep our storage? Undefined until there is work to keep
let offeredFor; // the work for which leaving was last questioned

// A short stand-in for the work in a file. Running a cell doesn't change it.
function fingerprint(file) {
  const cells = file.content?.cells?.filter((cell) => text(cell).trim());
  const work = cells?.map((cell) => [content(cell), cell.metadata[WORK]]) ?? file.content;
  let hash = 0;
  for (const letter of JSON.stringify(work)) hash = (Math.imul(hash, 31) + letter.codePointAt(0)) | 0;
  return hash;
}

// A lesson that was only read and run can be had from the site again.
async function holdsWork({ path, type, content }) {
  if (type === "directory" || BACKUP_NAME.test(path)) return false;
  return !(isLesson(path) && content?.cells) || edited(content);
}

async function allWork() {
  const files = [];
  for (const file of await storedFiles()) if (await holdsWork(file)) files.push(file);
  return files;
}

function lastBackup() {
  try {
    return JSON.parse(localStorage.getItem(BACKED_UP)) ?? {};
  } catch {
    return {}; // the browser allows this site no storage at all
  }
}

function notBackedUp() {
  const before = lastBackup();
  return [...fingerprints].filter(([path, now]) => before[path] !== now);
}

const atRisk = () => !lasting && notBackedUp().length > 0;

function noteBackedUp(files) {
  const now = Object.fromEntries(files.map((file) => [file.path, fingerprint(file)]));
  localStorage.setItem(BACKED_UP, JSON.stringify({ ...lastBackup(), ...now }));
  refresh();
}

// Firefox asks the person, so this waits until there is something to keep.
async function askToKeep() {
  if (lasting !== undefined || !fingerprints.size) return;
  lasting = false;
  lasting = await navigator.storage?.persist?.().catch(() => false) ?? false;
  refresh();
}

async function watchWork() {
  contents.fileChanged.connect(async (_, { oldValue, newValue }) => {
    if (oldValue?.path && oldValue.path !== newValue?.path) fingerprints.delete(oldValue.path);
    const file = newValue?.path && (await storedFile(newValue.path).catch(() => null));
    if (file && BACKUP_NAME.test(file.path)) offerRestore(file);
    if (file && (await holdsWork(file))) fingerprints.set(file.path, fingerprint(file));
    else if (file) fingerprints.delete(file.path);
    refresh();
    askToKeep();
  });
  addEventListener("storage", refresh); // another tab has made a backup
  addEventListener("beforeunload", (event) => offerOnLeaving() && event.preventDefault());
  // A phone gives no warning that a page will close, so there the offer waits for their return.
  document.addEventListener("visibilitychange", () => document.hidden && atRisk() && offerBackup());
  for (const file of await allWork()) fingerprints.set(file.path, fingerprint(file));
  await askToKeep();
  offerOnLeaving(); // So someone who only looks in from the book isn't stopped on the way back.
}

// Returns whether it made the offer. Someone who has turned it down isn't stopped again until
// they have done more work.
function offerOnLeaving(actions) {
  const work = JSON.stringify(notBackedUp());
  if (!atRisk() || work === offeredFor) return false;
  offeredFor = work;
  offerBackup(actions);
  return true;
}

function offerBackup(actions) {
  const words = "Some of your work is only in this browser, which may erase it. Safari does, " +
    "after a week away. Keep it all in one file, and you can restore it from there.";
  say("backup", words, { actions: { "Download all my work": downloadBackup, ...actions } });
}

function explainBackup() {
  const words = "Keep your work from every lesson in one file, or bring it back from such a file. " +
    "Restoring never overwrites work that you have here.";
  const actions = { "Download all my work": downloadBackup, "Restore from a file": chooseBackup };
  say("backup", words, { actions });
}

async function downloadBackup() {
  await saveAll();
  const found = new Map((await allWork()).map((file) => [file.path, file]));
  for (const { context } of [...app.shell.widgets("main")].filter((panel) => failed.has(panel))) {
    const { path, model } = context; // the browser's storage is full, so only the page has this
    found.set(path, { path, type: "notebook", format: "json", content: model.toJSON() });
  }
  if (!found.size) return say("restored", "You have no work here yet, so there is nothing to keep.");
  const files = [...found.values()].map(({ path, type, format, content }) => ({ path, type, format, content }));
  const today = new Date().toLocaleDateString("sv"); // Swedish dates are written as 2027-01-31
  handOver(`nim-course-work-${today}.json`, "application/json", { format: BACKUP_FORMAT, version: 1, files });
  noteBackedUp(files);
  say("restored", "Your work is in your downloads. To bring it back, press Backup and then Restore from a file.");
}

function chooseBackup() {
  const chooser = element("input", { type: "file" });
  chooser.onchange = async () => {
    const [file] = chooser.files;
    await restore(file.name, await file.text()).catch(complain);
  };
  chooser.click();
}

// For one that came in by JupyterLab's upload arrow.
function offerRestore({ path, content }) {
  const actions = { "Restore it": () => restore(path, JSON.stringify(content)) };
  say("backup", `${path} looks like a backup of your work.`, { actions });
}

// Gives the files in a backup. It is checked whole before anything is stored.
function readBackup(name, data) {
  let backup;
  try {
    backup = JSON.parse(data);
  } catch {
    throw new Error(`${name} is not a backup of your work, or it was cut short. Nothing was changed.`);
  }
  if (backup?.cells) throw new Error(`${name} is one notebook. Bring it in with the upload arrow above the list of files.`);
  if (backup?.format !== BACKUP_FORMAT) throw new Error(`${name} is not a backup of your work. Nothing was changed.`);
  if (backup.version !== 1) throw new Error(`${name} comes from a newer edition of this site. Nothing was changed.`);
  const isCell = (cell) => cell?.metadata && cell.source !== undefined;
  const isWhole = (file) =>
    typeof file?.path === "string" && file.path.split("/").every((part) => !["", ".", ".."].includes(part)) &&
    (file.content?.cells ? file.content.cells.every?.(isCell) : file.content !== undefined);
  if (!backup.files?.every?.(isWhole)) throw new Error(`${name} is damaged. Nothing was changed.`);
  return backup.files;
}

async function restore(name, data) {
  const files = readBackup(name, data);
  unsay("error");
  await saveAll();
  const here = new Map((await allWork()).map((file) => [file.path, fingerprint(file)]));
  const restored = [], copies = [];
  for (const file of files) {
    for (const cell of file.content?.cells ?? []) delete cell.metadata.trusted; // anyone may have made it
    const isOutdated = isLesson(file.path) && edition(file.content) !== siteEdition(file.path);
    const keptAs = ([path, work]) => path.startsWith(EARLIER) && work === fingerprint(file);
    if ([...here].some(keptAs)) continue; // its work has been moved into a new edition already
    let path = file.path;
    for (let number = 1; here.has(path) && here.get(path) !== fingerprint(file); number++) {
      // A copy with the first of these labels is merged into the lesson straight afterwards.
      path = labelled(file.path, isOutdated ? "new-edition" : "restored", number);
    }
    if (!here.has(path)) await putFile({ ...file, path });
    if (path !== file.path && !isOutdated) copies.push(path);
    restored.push({ ...file, path });
  }
  noteBackedUp(restored);
  const count = files.length === 1 ? "1 file" : `${files.length} files`;
  const both = copies.length ? ` Where you had other work here, both are kept: see ${copies.join(", ")}.` : "";
  say("restored", `Your work is back: ${count}.${both}`);
  await updateLessons();
}

async function putFile({ path, type, format, content }) {
  const parts = path.split("/");
  for (let depth = 1; depth < parts.length; depth++) {
    const folder = parts.slice(0, depth).join("/");
    if (!(await exists(folder))) await contents.save(folder, { type: "directory" });
  }
  const panel = [...app.shell.widgets("main")].find((widget) => widget.context?.path === path);
  if (keepers.has(panel?.context)) await replace(panel, content);
  else await contents.save(path, { type, format, content });
}
