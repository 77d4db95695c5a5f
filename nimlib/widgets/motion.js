// Animates a move by comparing the shapes on a board before and after it, and celebrates a win.
// The new drawing is complete and clickable from the start, and nothing waits for an animation.

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion: reduce)");
const MOST_CHANGES = 150; // any more, and it's a new picture rather than a move
const MOVE = { duration: 450, easing: "ease-in-out" };
const ABOUT_CENTRE = { transformBox: "fill-box", transformOrigin: "center" };
const SHAPES = ":scope > :is(circle, rect, path, text):not([data-key], [transform], .nim-leaving)";

const play = (shape, keyframes) => shape.animate(keyframes.map((frame) => ({ ...frame, ...ABOUT_CENTRE })), MOVE);

// Put the shapes that have gone back where they were among the others, as copies for show.
function putBack(svg, before) {
  const copies = [];
  let next = null;
  for (const shape of [...before].reverse()) {
    if (shape.parentNode === svg) {
      next = shape;
    } else {
      next = svg.insertBefore(shape.cloneNode(true), next);
      next.classList.add("nim-leaving");
      next.setAttribute("aria-hidden", "true");
      copies.unshift(next);
    }
  }
  return copies;
}

// Where a shape is, and what it looks like wherever it is.
function measure(shape) {
  const { x, y, width, height } = shape.getBBox();
  const size = [shape.nodeName, Math.round(width), Math.round(height)];
  const look = `${size} ${shape.classList[0]} ${shape.textContent}`;
  return { shape, x, y, look, place: `${size} ${Math.round(x)} ${Math.round(y)}` };
}

// Pair each shape that has travelled with its old self. One that was replaced where it stood, like
// a coin that is turned over, hasn't travelled, and an outline is only a marker.
function journeys(gone, come) {
  const travellers = (some, others) => some.filter(({ shape, place }) =>
    shape.getAttribute("fill") !== "none" && !others.some((other) => other.place === place));
  const [left, arrived] = [travellers(gone, come), travellers(come, gone)];
  return [...new Set(left.map(({ look }) => look))].flatMap((look) => {
    const [from, to] = [left, arrived].map((some) => some.filter((one) => one.look === look));
    return from.length === to.length ? from.map((one, i) => [one, to[i]]) : [];
  });
}

function animateChanges(svg, before) {
  const kept = new Set(before);
  const added = [...svg.querySelectorAll(SHAPES)].filter((shape) => !kept.has(shape));
  if (added.length + before.filter((shape) => shape.parentNode !== svg).length > MOST_CHANGES) return;
  const [gone, come] = [putBack(svg, before).map(measure), added.map(measure)];
  const travelled = journeys(gone, come);
  for (const [from, to] of travelled) {
    play(to.shape, [{ transform: `translate(${from.x - to.x}px, ${from.y - to.y}px)` }, { transform: "none" }]);
  }
  const moving = new Set(travelled.flat());
  for (const { shape } of come.filter((one) => !moving.has(one))) {
    if (shape.nodeName !== "text") play(shape, [{ opacity: 0 }, { opacity: 1 }]);
  }
  for (const one of gone) {
    const { shape, place } = one;
    if (moving.has(one) || shape.nodeName === "text") {
      shape.remove();
      continue;
    }
    const fades = shape.getAttribute("fill") === "none" || come.some((other) => other.place === place);
    const lifted = [{}, { opacity: 1, transform: "scale(1.15)", offset: 0.35 }, { opacity: 0, transform: "scale(0.2)" }];
    play(shape, fades ? [{ opacity: 1 }, { opacity: 0 }] : lifted).onfinish = () => shape.remove();
  }
}

/** Call this before a board is painted again. It returns a function to call afterwards. */
export function watchMove(stage) {
  const pictures = REDUCED_MOTION.matches ? [] : [...stage.querySelectorAll(".nim-board svg")];
  const before = pictures.map((svg) => [svg, [...svg.querySelectorAll(SHAPES)]]);
  return () => {
    for (const [svg, shapes] of before) {
      if (svg.isConnected) animateChanges(svg, shapes);
    }
  };
}

/** Throw confetti from the message that announces a win. It's drawn inside `parent`. */
export function celebrate(stage, parent) {
  if (REDUCED_MOTION.matches) return;
  const message = stage.querySelector(".nim-won");
  message.animate({ transform: ["scale(0.8)", "scale(1)"], opacity: [0, 1] }, { duration: 300, easing: "ease-out" });
  const confetti = document.createElement("div");
  confetti.className = "nim-confetti";
  const height = stage.querySelector(".nim-above").offsetHeight;
  const width = Math.min(stage.offsetWidth, 700);
  confetti.style.height = `${height}px`;
  const between = (low, high) => low + Math.random() * (high - low);
  const flights = Array.from({ length: 60 }, (_, i) => {
    const piece = confetti.appendChild(document.createElement("i"));
    piece.style.background = `var(--nim-${["blue", "orange", "green", "red"][i % 4]})`;
    const [x, y, turns] = [between(-0.5, 0.5) * width, between(-0.95, -0.35) * height, between(-2, 2)];
    const at = (across, up) => `translate(${x * across}px, ${y * up}px) rotate(${turns * across}turn)`;
    return piece.animate([
      { transform: at(0, 0), easing: "cubic-bezier(0.1, 0.8, 0.4, 1)" },
      { transform: at(0.75, 1), opacity: 1, offset: 0.4, easing: "ease-in" },
      { transform: at(1, 0.2), opacity: 0 },
    ], { duration: between(1200, 1900), fill: "forwards" }).finished;
  });
  parent.append(confetti);
  Promise.allSettled(flights).then(() => confetti.remove());
}
