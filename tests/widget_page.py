"""A widget on a bare page, with the book's scripts and styles, and this process as its Python."""

from learner import ROOT

from nimlib.views import palette
from nimlib.widgets.session import Session

_ADDRESS = "http://127.0.0.1/"  # nothing is sent there: `WidgetPage` answers every request
_PAGE = f"""<!doctype html><html lang="en"><title>A widget</title>
<meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="nimlib/widgets/surface.css">
<link rel="stylesheet" href="tools/book/live/page/controls.css">
<style>
:root {{ {palette.variables(dark=False)} }}
[data-theme=dark] {{ {palette.variables(dark=True)} }}
{palette.classes(".nim-stage")}
body {{ max-width: 720px; margin: auto; padding: 0 16px; background: var(--nim-paper) }}
</style>
<main><h1 style="color: var(--nim-ink)">A widget</h1><div class="nim-widget"></div></main>
<script type="module">
import surface from "/nimlib/widgets/surface.js";
import {{ withControls }} from "/tools/book/live/page/controls.js";

let view, controls, paint, close;
window.show = (next, used) => {{
  view = next;
  controls.update(view, used);
  paint?.();
}};
const send = async (message) => show(await python(message), message.control);
window.start = (first) => {{
  close?.();
  const el = document.createElement("div");
  controls = withControls(el, first, (control, value) => send({{ control, value }}));
  document.querySelector(".nim-widget").replaceChildren(...controls.children);
  show(first);
  const model = {{
    get: () => view.html,
    on: (_, listener) => (paint = listener),
    off: () => (paint = undefined),
    send: (message) => message.key && send(message),
  }};
  close = surface.render({{ model, el }});
}};
</script>"""


class WidgetPage:
    def __init__(self, context):
        self.page = context.new_page()
        self.page.route("**/*", self._serve)
        self.page.expose_function("python", self._answer)
        self.page.goto(_ADDRESS)
        self.widget = self.page.locator(".nim-widget")

    def start(self, state):
        self.session = Session(state)
        self.session.receive({"narrow": self.page.viewport_size["width"] <= 600})
        self.page.evaluate("view => start(view)", self.view())

    def act(self, action, value=None):
        """Take one step, as a control or a click would, and wait until it's painted."""
        self.session.attempt(action, value, pause=True)
        self.page.evaluate("view => show(view)", self.view())

    def button(self, name):
        return self.widget.get_by_role("button", name=name, exact=True)

    def _serve(self, route):
        if path := route.request.url.removeprefix(_ADDRESS):
            route.fulfill(path=ROOT / path)
        else:
            route.fulfill(body=_PAGE, content_type="text/html")

    def _answer(self, message):
        self.session.receive(message)
        if "control" in message:
            self.session.attempt(message["control"], message.get("value"), pause=True)
        return self.view()

    def view(self):
        rows = self.session.state.controls()
        controls = [[control._asdict() for control in row] for row in rows]
        return {"html": self.session.html, "controls": controls}
