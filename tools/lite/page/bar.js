// The bar above the lesson, with its buttons and notices.

const WHERE =
  "Your work is saved as you go, in this browser on this device only. Clearing the site's " +
  "data loses it, and so does closing a private window. Download keeps a copy of the open lesson, " +
  "and Backup keeps all your work in one file.";

let bar;
const presenting = () => document.body.dataset.jpDeckMode === "presenting";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const complain = (error) => say("error", `That did not work: ${error.message ?? error}`);

function button(label, action, properties = {}) {
  const onclick = async () => {
    made.disabled = true;
    try {
      await action();
    } catch (error) {
      complain(error);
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
const said = (topic, panel) => notices().find((n) => n.topic === topic && n.panel === panel);
const unsay = (topic, panel) => said(topic, panel)?.remove();

function goToBook(event) {
  bar.book.hash = front() ? headingInView(front()) : "";
  if (offerOnLeaving({ "Go on to the book": () => location.assign(bar.book.href) })) event.preventDefault();
}

function makeBar() {
  const explain = () => (said("where") ? unsay("where") : say("where", WHERE));
  const parts = {
    book: element("a", { onclick: goToBook }, "Book"),
    where: button("", explain, { className: "nim-where" }),
    slides: button("Slides", () => app.commands.execute("deck:start"), { className: "nim-slides" }),
    download: button("Download", () => download(front())),
    backup: button("Backup", explainBackup, { className: "nim-backup" }),
    fresh: button("Fresh copy", () => freshCopy(front())),
  };
  const row = element("div", {}, ...Object.values(parts));
  const leave = button("Leave slides", () => app.commands.execute("deck:stop"), { id: "nim-leave" });
  const node = element("aside", { id: "nim-bar", ariaLabel: "Your work" }, row, leave);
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
  bar.download.hidden = bar.slides.hidden = !panel;
  bar.fresh.hidden = !lesson;
  bar.backup.hidden = !app;
  const due = atRisk();
  bar.backup.toggleAttribute("data-due", due);
  bar.backup.title = due ? "Some of your work isn't in a backup yet" : "";
  const place = failed.has(panel) ? "Not saved" : "Saved in this browser only";
  bar.where.textContent = starting(panel) ? "Starting Python…" : place;
  for (const notice of notices()) notice.hidden = !!notice.panel && notice.panel !== panel;
}
