// Keeping the reader's place: after a link, after running a cell, and on the way back to the book.

const topOf = (node) => node.getBoundingClientRect().top;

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

// ▶ moves on to the next cell, which on a small screen can push the verdict off the top.
async function showResult({ content }, finished) {
  const next = content.activeCell;
  const output = content.widgets[content.activeCellIndex - 1]?.outputArea?.node;
  await finished;
  await pause(300); // for the output to be drawn
  const view = content.outerNode.getBoundingClientRect();
  const stayed = next === content.activeCell && topOf(next.node) > view.top - view.height;
  if (stayed && output?.offsetHeight && topOf(output) < view.top)
    content.outerNode.scrollBy(0, topOf(output) - view.top - view.height / 8);
}

// The book gives its headings the names that JupyterLab does.
function headingInView({ content }) {
  const headings = [...content.node.querySelectorAll(".jp-MarkdownOutput :is(h2, h3)")];
  const last = headings.findLast((heading) => topOf(heading) < innerHeight / 2);
  return last?.id || last?.dataset.jupyterId || "";
}
