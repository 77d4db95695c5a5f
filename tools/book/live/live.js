// Puts a widget in the place of each still picture. Python is not fetched until one is used.
"use strict";
{
  const script = document.currentScript;
  const beside = (name) => new URL(name, script.src);
  const SIZE = +script.dataset.size;
  const NO_PYTHON = location.protocol === "file:"
    ? "This is only a picture, since the page was opened as a file. Python needs it to come from a web server."
    : "Python could not be loaded, so this is only a picture for now. Check your connection, and tap again. " +
      "If that does not help, reload the page, or try a newer browser.";
  const STOPPED = "Python has stopped. Tap again to start it, and this begins afresh.";

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // One worker serves the page. It answers in order, so `waiting` says whose each answer is.
  const python = (() => {
    const words = element("span"), bar = element("progress");
    const notice = element("div", { className: "nim-progress-notice", hidden: true, role: "status" }, words, bar);
    document.body.append(notice);
    let worker, running, slow, waiting = [];

    function tell(text, share) {
      if (words.textContent !== text) words.textContent = text;
      if (share < 1) bar.value = share;
      else bar.removeAttribute("value");
      notice.hidden = !text;
    }

    function watch() {
      clearTimeout(slow);
      tell("");
      if (waiting.length) slow = setTimeout(tell, 400, "Thinking…");
    }

    function hear({ data }) {
      if (data.received) {
        const share = data.received / SIZE;
        tell(share < 1 ? `Fetching Python, ${Math.round(SIZE / 1e6)} MB. Your tap is kept.` : "Starting Python…", share);
      } else if (data.view) {
        running = true;
        waiting.shift().resolve(JSON.parse(data.view));
        watch();
      } else {
        stop();
      }
    }

    function stop() {
      worker?.terminate();
      for (const { reject } of waiting.splice(0)) reject(running ? STOPPED : NO_PYTHON);
      worker = running = undefined;
      watch();
    }

    return (request) => new Promise((resolve, reject) => {
      waiting.push({ resolve, reject });
      try {
        if (!worker) {
          tell("Starting Python…");
          worker = Object.assign(new Worker(beside("worker.js"), { type: "module" }), { onmessage: hear, onerror: stop });
        }
        worker.postMessage(JSON.stringify(request));
        if (running) watch();
      } catch {
        stop();
      }
    });
  })();

  // Returns the control's element, and a function that shows a newer description of it.
  function makeControl({ kind, key, label, choices, example, width }, use) {
    const className = `nim-control-${key}`;
    if (kind === "button") {
      return [element("button", { className, type: "button", onclick: () => use() }, label), () => {}];
    }
    const options = Object.entries(choices ?? {}).map(([value, words]) => element("option", { value }, words));
    const field = {
      menu: () => element("select", {}, ...options),
      check: () => element("input", { type: "checkbox" }),
      text: () => element("input", { type: "text", placeholder: example, autocomplete: "off", enterKeyHint: "go" }),
    }[kind]();
    const property = kind === "check" ? "checked" : "value";
    let edited, shown;
    field.oninput = () => (edited = true);
    field.onchange = () => { // Enter can cause two of these
      if (edited || kind !== "text") use(field[property]);
      edited = false;
    };
    const made = element("label", { className }, ...(kind === "check" ? [field, label] : [label, field]));
    if (width) made.style.width = `${width}px`;
    return [made, (control, used, refused) => {
      made.style.visibility = control.shown ? "" : "hidden";
      if (used && refused && kind === "text") edited = true; // it stays, to be corrected
      else if (used || control.value !== shown) field[property] = shown = control.value;
    }];
  }

  function bringToLife(place, surface) {
    const { id, code, rest, ...openings } = JSON.parse(place.querySelector("script").textContent);
    const problem = element("div", { className: "nim-no-python", role: "alert", hidden: true });
    const stage = element("div"), updates = new Map(), pending = new Set();
    let narrow = false, view = openings.wide, started = false, paint;

    function show(next, used) {
      view = next;
      for (const control of view.controls.flat()) updates.get(control.key)(control, control.key === used, view.refused);
      paint?.();
    }

    async function send(message) {
      const request = JSON.stringify(message);
      if (!started && pending.has(request)) return; // a second tap, from impatience
      const tapped = started ? null : [...stage.querySelectorAll("[data-key]")].find((part) => part.dataset.key === message.key);
      tapped?.toggleAttribute("data-shown", true);
      pending.add(request);
      try {
        const next = await python({ id, code, narrow, ...message });
        [started, problem.hidden] = [true, true];
        show(next, message.control);
      } catch (words) {
        started = false;
        show(openings[narrow ? "narrow" : "wide"], message.control);
        problem.replaceChildren(element("p", {}, words), element("div", { innerHTML: rest }));
        problem.hidden = false;
        problem.scrollIntoView({ block: "nearest" });
      } finally {
        pending.delete(request);
        tapped?.removeAttribute("data-shown");
      }
    }

    const rows = view.controls.map((row) => element("div", { className: "nim-controls" }, ...row.map((control) => {
      const [made, update] = makeControl(control, (value) => send({ control: control.key, value }));
      updates.set(control.key, update);
      return made;
    })));
    show(view);
    place.still = place.querySelector(".nim-still"); // for printing.js
    place.replaceChildren(element("div", { className: "nim-widget" }, ...rows, stage, problem));
    // As much of an anywidget model as surface.js uses.
    const model = {
      get: () => view.html,
      on: (_, listener) => (paint = listener),
      send(message) {
        narrow = message.narrow ?? narrow;
        if (message.key || started) send(message);
        else show(openings[narrow ? "narrow" : "wide"]);
      },
    };
    surface.render({ model, el: stage });
  }

  const places = document.querySelectorAll(".nim-live");
  import(beside("surface.js")).then(
    (surface) => places.forEach((place) => bringToLife(place, surface.default)),
    () => places.forEach((place) => (place.querySelector(".nim-note").textContent = NO_PYTHON)),
  );
}
