// Shows the HTML that Python draws, and reports which marked part was chosen. It knows no rules.

import { announcer } from "./announcing.js";
import { celebrate, watchMove } from "./motion.js";
import { steadier } from "./steady.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const PAUSE = 600; // milliseconds for which a person's move shows before the computer's reply
const GLANCE = 300; // nobody has seen a new scene before this, so it takes no clicks until then
const PHONE = matchMedia("(max-width: 600px)");

function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.left + box.width / 2, box.top + box.height / 2];
}

// The target nearest to a point; with a direction, the nearest that lies that way.
function nearest(targets, [x, y], direction) {
  let best, least = Infinity;
  for (const target of targets) {
    const [cx, cy] = centre(target);
    const [dx, dy] = [cx - x, cy - y];
    let cost = Math.hypot(dx, dy);
    if (direction) {
      const along = dx * direction[0] + dy * direction[1];
      const across = Math.abs(dx * direction[1] + dy * direction[0]);
      const ahead = along > 2 && (direction[1] || across < along); // the end of a row is a stop
      cost = ahead ? along + across * (direction[0] ? 20 : 0.5) : Infinity;
    }
    if (cost < least) [best, least] = [target, cost];
  }
  return best;
}

const CONTAINERS = new Set(["DIV", "svg", "TABLE", "TBODY", "TR"]);
const drawnAs = new WeakMap();

// Make the children of `parent` match those of `wanted`. A shape that has not changed is kept,
// since styling hundreds of them again is the slowest part of a click.
function update(parent, wanted) {
  const spare = new Map();
  for (const child of parent.childNodes) {
    spare.set(drawnAs.get(child), [...(spare.get(drawnAs.get(child)) ?? []), child]);
  }
  const children = [...wanted.childNodes].map((child) => {
    const container = CONTAINERS.has(child.nodeName);
    const key = container
      ? `<${child.nodeName} ${child.getAttributeNames()}`
      : (child.outerHTML ?? `text ${child.data}`);
    const kept = spare.get(key)?.shift() ?? (container ? child.cloneNode() : child);
    drawnAs.set(kept, key);
    if (container) {
      for (const { name, value } of child.attributes) {
        if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
      }
      update(kept, child);
    }
    return kept;
  });
  for (const unused of spare.values()) unused.forEach((child) => child.remove());
  children.forEach((child, i) => {
    if (parent.childNodes[i] !== child) parent.insertBefore(child, parent.childNodes[i] ?? null);
  });
}

// A picture or a table that scrolls sideways has to be reachable by keyboard.
function makeScrollersFocusable(stage) {
  for (const box of stage.querySelectorAll("div:has(> table), .nim-board, .nim-above, .nim-below")) {
    if (box.scrollWidth > box.clientWidth && !box.querySelector("[data-key]")) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
  }
}

const STOPPED = "Python has stopped or restarted, so this is only a picture now. " +
  "Run this cell again (Shift+Enter) to make it live.";

// Call `show` with whether the kernel that drew this widget is out of reach, whenever that changes.
// ipywidgets marks a widget after a restart by itself, but not after a crash or a shutdown.
function watchKernel(model, show, signal) {
  const kernel = model.widget_manager?.kernel;
  if (!kernel?.statusChanged) return;
  let ended = false; // unlike a lost connection, this is for good
  const look = () => {
    ended ||= kernel.isDisposed || ["restarting", "autorestarting", "dead"].includes(kernel.status);
    show(ended || kernel.connectionStatus !== "connected");
  };
  for (const event of [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed]) {
    event.connect(look);
    signal.addEventListener("abort", () => event.disconnect(look));
  }
  look();
}

const ANSWER = ".nim-control-answer input";

// The menus, buttons and boxes that go with the drawing in `el`.
function guardControls(el, signal) {
  const isOurs = (target) => target.closest?.(".nim-controls") && target.closest(".nim-widget")?.contains(el);
  window.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!isOurs(target) || event.ctrlKey || event.metaKey || event.altKey) return;
    // Firefox reports no change when the same text is entered twice, as a drill's answer may be.
    if (target.type === "text" && key === "Enter" && !event.isComposing) {
      target.dispatchEvent(new Event("change", { bubbles: true }));
    }
    // The control still gets the key. The notebook doesn't, for there x cuts the cell.
    const letter = key?.length === 1 && key !== " ";
    const forMenu = key in ARROWS || [" ", "Home", "End"].includes(key) || (key === "Enter" && !event.shiftKey);
    if (letter || (target.tagName === "SELECT" && forMenu)) event.stopPropagation();
  }, { capture: true, signal });
  // The browser also reports a change when a box loses the focus, but only Enter hands an answer in.
  window.addEventListener("change", (event) => {
    if (event.isTrusted && isOurs(event.target) && event.target.matches(ANSWER)) event.stopPropagation();
  }, { capture: true, signal });
}

function render({ model, el }) {
  const stage = document.createElement("div");
  stage.className = "nim-stage";
  stage.tabIndex = -1;
  const voice = announcer(stage);
  const steady = steadier(stage);
  const notice = document.createElement("div");
  notice.className = "nim-stopped";
  notice.setAttribute("role", "status");
  notice.textContent = STOPPED;
  el.classList.add("nim-surface");
  el.append(notice, stage, voice.region);

  const targets = () => [...stage.querySelectorAll("[data-key]")];
  let current; // the one target that Tab stops at; the arrow keys reach the others

  function makeCurrent(target) {
    current?.setAttribute("tabindex", "-1");
    current = target;
    current?.setAttribute("tabindex", "0");
  }

  let scene, fresh, next; // the scene on show, and the timers that it has started
  let clicked; // the scene of the first click of a double click, if that was on a part
  let spot; // where the keyboard was, which outlasts a scene with nothing to click
  let parked = false; // is the stage itself holding the focus, until there is a part to take it?
  let using = false; // was the last press of a key or button in this widget, and not in a menu?

  let used = false; // until it is, a new drawing only means that the page has changed its width

  // A click is lost if its target is replaced while the button is down, so painting waits.
  let pressed = false, overdue = false, releasing;

  function press(event) {
    clearTimeout(releasing); // on a busy page, the next press can come before this timer
    pressed = event.button === 0;
  }

  function release() {
    clearTimeout(releasing);
    releasing = setTimeout(() => {
      pressed = false;
      if (overdue) paint();
    });
  }

  function paint() {
    overdue = pressed;
    if (pressed) return;
    const focused = stage.contains(document.activeElement);
    const key = current?.dataset.key;
    if (current) spot = focused ? centre(current) : null;
    const wanted = document.createElement("template");
    wanted.innerHTML = model.get("html");
    const newScene = scene !== undefined && scene !== +wanted.content.querySelector("[data-scene]").dataset.scene;
    const wasWon = stage.querySelector(".nim-won");
    used ||= newScene;
    if (used) steady.holdHeights();
    else steady.releaseHeights();
    const showMove = newScene && watchMove(stage);
    update(stage, wanted.content);
    steady.placePicture(!used, PHONE.matches);
    if (showMove) showMove();
    if (used && !wasWon && stage.querySelector(".nim-won")) celebrate(stage, el);
    makeScrollersFocusable(stage);
    const all = targets();
    for (const target of all.filter((target) => !target.hasAttribute("tabindex"))) {
      target.setAttribute("tabindex", "-1");
    }
    makeCurrent(all.find((t) => t.dataset.key === key) ?? (spot && nearest(all, spot)) ?? all[0]);
    if (focused) (current ?? stage).focus({ preventScroll: true });
    parked = focused && !current;
    voice.update(used);
    const cues = stage.querySelector("[data-scene]").dataset;
    if (newScene) {
      stage.toggleAttribute("data-fresh", true);
      clearTimeout(fresh);
      fresh = setTimeout(() => stage.removeAttribute("data-fresh"), GLANCE);
      const answer = el.closest(".nim-widget")?.querySelector(ANSWER);
      if (answer) answer.value = ""; // what was half typed was meant for the last question
      if (cues.focus && using) follow(cues.focus);
    }
    scene = +cues.scene;
    if (+cues.press >= promised?.press) promised = undefined;
    clearTimeout(next);
    if (cues.then) next = setTimeout(() => model.send({ key: cues.then, scene }), PAUSE);
  }

  // A control that was hidden may show a few frames after the drawing that asks for it.
  function follow(where, tries = 30) {
    const box = el.closest(".nim-widget")?.querySelector(`.nim-control-${where} input`);
    const wanted = box ?? current ?? stage;
    wanted.focus({ preventScroll: true });
    if (document.activeElement !== wanted && tries) {
      stage.focus({ preventScroll: true });
      parked = true;
      requestAnimationFrame(() => follow(where, tries - 1));
    }
  }

  function choose(event) {
    const target = event.target.closest("[data-key]");
    if (!target || event.repeat || (event.isTrusted && "fresh" in stage.dataset)) return;
    const mouse = event.type === "click" && event.detail;
    if (mouse > 1 && !("twice" in target.dataset)) return;
    if (mouse) clicked = scene;
    makeCurrent(target);
    // After a click, the keys still belong to the notebook or the slides, unless it asks for them.
    if (mouse && !stage.querySelector("[data-scene]").dataset.focus) leave();
    model.send({ key: target.dataset.key, scene });
  }

  // A deck offers us each press of "next" or "back", and we take it if there is a step left that way.
  // Presses may come faster than Python answers, so until it has caught up we count them ourselves.
  let promised;

  function step(event) {
    if (el.closest(".jupyter-widgets-disconnected") || "gone" in notice.dataset) return;
    const cues = stage.querySelector("[data-scene]").dataset;
    const left = promised ?? { back: +cues.back, next: +cues.next, press: +cues.press };
    if (!left[event.detail]) return;
    event.preventDefault();
    used = true;
    const by = event.detail === "next" ? 1 : -1;
    promised = { back: left.back + by, next: left.next - by, press: left.press + 1 };
    model.send({ step: event.detail, press: promised.press });
  }

  function leave() {
    el.closest("[tabindex]")?.focus({ preventScroll: true });
  }

  // A part may name another, whose preview shows while the pointer or the focus is on the first.
  function relate(event) {
    const key = event.target.dataset.shows;
    const other = key && targets().find((target) => target.dataset.key === key);
    if (!other) return;
    other.toggleAttribute("data-shown", ["pointerover", "focusin"].includes(event.type));
    drawnAs.delete(other); // so that the next paint replaces it
  }

  const listening = new AbortController();
  watchKernel(model, (gone) => notice.toggleAttribute("data-gone", gone), listening.signal);
  for (const type of ["pointerover", "pointerout", "focusin", "focusout"]) {
    stage.addEventListener(type, relate);
  }
  stage.addEventListener("pointerdown", press);
  for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
    window.addEventListener(type, release, { capture: true, signal: listening.signal });
  }
  for (const type of ["pointerdown", "keydown"]) {
    window.addEventListener(type, ({ target }) => {
      const browsing = type === "keydown" && target.tagName === "SELECT";
      using = !browsing && target.closest?.(".nim-widget")?.contains(el);
    }, { capture: true, signal: listening.signal });
  }
  for (const type of ["click", "keydown", "change"]) {
    window.addEventListener(type, ({ target }) => {
      used ||= Boolean(target.closest?.(".nim-widget")?.contains(el));
    }, { capture: true, signal: listening.signal });
  }
  // If the first click changed the scene, the second must reach nothing: not even the cell below.
  for (const type of ["mousedown", "click", "dblclick"]) {
    window.addEventListener(type, (event) => {
      if (type === "mousedown" && event.detail === 1) [clicked, parked] = [undefined, false];
      if (event.detail < 2 || clicked === undefined || clicked === scene) return;
      event.preventDefault();
      event.stopPropagation();
    }, { capture: true, signal: listening.signal });
  }
  guardControls(el, listening.signal);
  stage.addEventListener("click", choose);
  stage.addEventListener("nim-step", step);
  stage.addEventListener("keydown", (event) => {
    const modified = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
    if (event.target.tagName === "SUMMARY" && ["Enter", " "].includes(event.key) && !modified) {
      event.stopPropagation(); // or the notebook takes the key
    }
    if (!(event.target.dataset.key || (parked && event.target === stage)) || modified) return;
    if (event.key in ARROWS) {
      makeCurrent(nearest(targets(), centre(event.target), ARROWS[event.key]) ?? current);
      current?.focus();
    } else if (event.key === "Enter" || event.key === " ") {
      choose(event);
    } else if (event.key === "Escape") {
      leave();
    } else if (event.key.length > 1) {
      return; // but a stray letter must not reach the notebook, where x cuts the cell
    }
    event.preventDefault();
    event.stopPropagation();
  });
  model.on("change:html", paint);
  paint();
  let width;
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width === width) return;
    width = contentRect.width;
    steady.releaseHeights(); // they suited the old width
    makeScrollersFocusable(stage);
  });
  resizing.observe(stage);
  PHONE.addEventListener("change", () => (used = false), { signal: listening.signal });
  const tellRoom = () => model.send({ narrow: PHONE.matches });
  PHONE.addEventListener("change", tellRoom, { signal: listening.signal });
  tellRoom();
  return () => {
    clearTimeout(next);
    model.off("change:html", paint);
    resizing.disconnect();
    listening.abort();
  };
}

export default { render };
