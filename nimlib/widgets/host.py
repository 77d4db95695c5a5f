"""Shows a session in a notebook: one drawing surface, and ipywidgets for its controls."""

import re
from collections.abc import Iterable
from functools import partial
from importlib.resources import files
from itertools import chain
from typing import Any
from weakref import WeakSet

import anywidget
import IPython
import ipywidgets
import traitlets

from nimlib.views import palette
from nimlib.views.figure import Figure, key_of, stack
from nimlib.views.still import WIDGET_VIEW, still
from nimlib.widgets import outputs
from nimlib.widgets.session import Control, Session, State

_DARK = ":is([data-jp-theme-light=false],html[theme=dark])"  # JupyterLab's dark theme, and Colab's


def asset(name: str) -> str:
    """Read one of this package's JavaScript or CSS files."""
    return files("nimlib.widgets").joinpath(name).read_text(encoding="utf-8")


def _script(name: str) -> str:
    """Read a JavaScript module, with its imports written out, since anywidget takes one file."""
    return re.sub(r'(?m)^import .* from "\./(.+)";$', lambda found: asset(found[1]), asset(name))


class Surface(anywidget.AnyWidget):
    """The area that shows a widget's drawing, and reports clicks on it."""

    _esm = _script("surface.js")
    _css = (
        f".nim-widget,.nim-stage{{{palette.variables(dark=False)}}}"
        f"{_DARK} :is(.nim-widget,.nim-stage){{{palette.variables(dark=True)}}}"
        f"{palette.classes('.nim-stage')}\n{asset('surface.css')}{asset('notebook.css')}"
    )
    html = traitlets.Unicode().tag(sync=True)


class _SettingsButton(anywidget.AnyWidget):
    """Opens and closes the settings. An ipywidgets button can't tell a screen reader which."""

    _esm = asset("settings.js")


class NotebookWidget(ipywidgets.VBox):
    """Shows a `State` in a notebook, and passes clicks and changes of its controls back to it."""

    def __init__(self, state: State) -> None:
        self._session = Session(state, self._publish)
        super().__init__()
        self.add_class("nim-widget")
        self._controls: dict[str, Any] = {}
        self._publishing, self._control_in_use = False, ""
        self._surface = Surface()
        self._surface.on_msg(lambda _, message, __: self._receive(message))
        rows = state.controls()
        self.children = [self._surface, self._make_toolbar(rows)] if rows else [self._surface]
        self._publish()
        _OPEN_WIDGETS.add(self)
        shell = IPython.get_ipython()
        if shell and _after_cell not in shell.events.callbacks["post_run_cell"]:
            shell.events.register("post_run_cell", _after_cell)

    @property
    def figure(self) -> Figure:
        """What the widget shows now."""
        self._session.follow_rules()
        return self._session.figure

    def click(self, label: str) -> None:
        """Click the part that has this label or id. If there's no such part, nothing happens."""
        figure = self.figure
        key = label if label in figure.actions else key_of(figure, label)
        if key:
            self._session.attempt(key, figure.actions[key])

    def _receive(self, message: dict[str, Any]) -> None:
        self._session.receive(message)

    def _make_toolbar(self, rows: list[list[Control]]) -> Any:
        def row_of(controls: Iterable[Control]) -> Any:
            widgets = list(map(self._make_control, controls))
            return ipywidgets.HBox(widgets).add_class("nim-controls")

        boxes = [row_of(control for control in row if not control.setting) for row in rows]
        if settings := [control for row in rows for control in row if control.setting]:
            boxes[-1].children += (_SettingsButton(),)
            boxes.append(row_of(settings).add_class("nim-settings"))
        return ipywidgets.VBox(boxes).add_class("nim-toolbar")

    def _make_control(self, control: Control) -> Any:
        if control.kind == "button":
            widget = ipywidgets.Button()
            widget.on_click(lambda _: self._control_used(control.key, {"new": None}))
        else:
            if control.choices:
                options = [(words, value) for value, words in control.choices.items()]
                widget = ipywidgets.Dropdown(options=options, value=control.value)
            elif control.kind == "check":
                widget = ipywidgets.Checkbox(indent=False)
            else:
                widget = ipywidgets.Text(placeholder=control.example, continuous_update=False)
            widget.observe(partial(self._control_used, control.key), "value")
        widget.description = control.label
        if control.width:
            widget.layout.width = f"{control.width}px"
        self._controls[control.key] = widget.add_class(f"nim-control-{control.key}")
        return widget

    def _control_used(self, key: str, change: Any) -> None:
        if not self._publishing:
            self._control_in_use = key
            try:
                self._session.attempt(key, change["new"], self._session.paced)
            finally:
                self._control_in_use = ""

    def _publish(self) -> None:
        """Make the page match the session. Text that was refused stays in its box to be fixed."""
        self._publishing = True
        try:
            for control in chain.from_iterable(self._session.state.controls()):
                widget = self._controls[control.key]
                widget.layout.display = None if control.shown else "none"
                if control.kind == "button":
                    widget.button_style = "primary" if control.primary else ""
                refused = control.kind == "text" and control.key == self._control_in_use
                if control.kind != "button" and not (refused and self._session.problem):
                    widget.value = control.value
        finally:
            self._publishing = False
        self._surface.html = self._session.html

    def __repr__(self) -> str:
        return self.figure.text

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        picture = still(stack(self.figure, self._session.state.still()))
        return {"text/plain": repr(self), "text/html": picture, WIDGET_VIEW: view}

    def _ipython_display_(self, **options: Any) -> None:
        self.show({})

    def show(self, metadata: dict[str, Any]) -> None:
        outputs.publish(self._repr_mimebundle_(), metadata)


_OPEN_WIDGETS: "WeakSet[NotebookWidget]" = WeakSet()


def _after_cell(result: Any) -> None:
    """Redraw the widgets on the page, in case the cell that just ran changed a game's rules."""
    for widget in list(_OPEN_WIDGETS):
        if widget._session.paced:  # one that isn't on the page catches up when it's next used
            widget._session.follow_rules()
