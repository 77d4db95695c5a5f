// Keeps a board, its message and the buttons under them in their places as the drawing changes.
// The measurements go into variables that surface.css uses.

const COMFORTABLE = { width: 600, height: 230 }; // a smaller board is enlarged, on a wide page
const MOST_ZOOM = 1.35;

export function steadier(stage) {
  let opening; // the width of the first picture, and how much it's enlarged
  const set = (name, pixels) => stage.style.setProperty(`--nim-${name}`, `${pixels}px`);

  /** Call this before a paint, so that the board and the message can't get any shorter. */
  function holdHeights() {
    const zoom = stage.currentCSSZoom ?? 1; // a slide is enlarged to fit the screen
    const heights = ["board", "message"].map((part) =>
      [part, stage.querySelector(`.nim-${part}`)?.getBoundingClientRect().height ?? 0]);
    for (const [part, height] of heights) set(`${part}-height`, height / zoom);
  }

  function releaseHeights() {
    for (const part of ["board", "message"]) set(`${part}-height`, 0);
  }

  /** Call this after a paint. Unless it's to start `afresh`, the picture keeps its scale and its left edge. */
  function placePicture(afresh, onPhone) {
    if (afresh) opening = undefined;
    const picture = stage.querySelector(".nim-board > svg:first-child");
    if (!picture) return;
    const [width, height] = ["width", "height"].map((side) => +picture.getAttribute(side));
    const fitting = Math.min(COMFORTABLE.width / width, COMFORTABLE.height / height, MOST_ZOOM);
    opening ??= { width, zoom: onPhone ? 1 : Math.max(1, fitting) };
    set("picture-width", Math.round(width * opening.zoom));
    set("opening-width", Math.round(opening.width * opening.zoom));
  }

  return { holdHeights, releaseHeights, placePicture };
}
