"""The one drawing surface that every widget uses, and the frame round it."""

from collections.abc import Callable
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.display import display

from nimlib.views import palette
from nimlib.views.figure import Figure, panel, paragraph, stack
from nimlib.views.still import WIDGET_VIEW, still


def _asset(name: str) -> str:
    return files("nimlib.widgets").joinpath(name).read_text(encoding="utf-8")


class Surface(anywidget.AnyWidget):
    _esm = _asset("surface.js")
    _css = (
        f".nim-stage{{{palette.variables(dark=False)}}}"
        f"[data-jp-theme-light=false] .nim-stage{{{palette.variables(dark=True)}}}"
        f"{palette.classes('.nim-stage')}\n{_asset('surface.css')}"
    )
    html = traitlets.Unicode().tag(sync=True)


class Framed(ipywidgets.VBox):
    """Controls above one surface. All that changes is in the surface, so it changes at once."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("nim-widget")
        self.figure = Figure("", "")
        """What the widget shows now."""
        self._quiet = False
        self._surface = Surface()
        self._surface.on_msg(lambda _, message, __: self.click(message["key"]))

    def click(self, label: str) -> None:
        """Act as if the part with this label were clicked. A part that has gone is ignored."""
        if label in self.figure.actions:
            self._attempt(self._act, self.figure.actions[label])

    def _act(self, action: Any) -> None:
        raise NotImplementedError

    def _draw(self) -> Figure:
        raise NotImplementedError

    def _arrange(self, *rows: list[Any]) -> None:
        controls = [ipywidgets.HBox(row).add_class("nim-controls") for row in rows]
        self.children = [*controls, self._surface]
        self._refresh()

    def _refresh(self, problem: Figure | None = None) -> None:
        self.figure = stack(problem, self._draw())
        self._surface.html = self.figure.html

    def _attempt(self, change: Callable[..., None], *arguments: Any) -> None:
        """Make a change and redraw. An error in a callback would reach only Jupyter's log."""
        before = self.figure
        try:
            change(*arguments)
            if self.figure is before:  # some changes redraw by themselves
                self._refresh()
        except Exception as error:  # it may come from the rules that a learner wrote
            shown = complaint(error)
            try:
                self._refresh(shown)
            except Exception:
                self._surface.html = stack(shown, self.figure).html

    def _button(self, name: str, change: Callable[[], None]) -> Any:
        button = ipywidgets.Button(description=name)
        button.on_click(lambda _: self._attempt(change))
        return button

    def _watch(self, control: Any, change: Callable[[Any], None]) -> Any:
        """A refused choice is put back. Refused text stays, to be corrected."""

        def apply(event: Any) -> None:
            try:
                change(event["new"])
            except BaseException:
                if not isinstance(control, ipywidgets.Text):
                    self._set_quietly(control, event["old"])
                raise

        def changed(event: Any) -> None:
            if not self._quiet:
                self._attempt(apply, event)

        control.observe(changed, "value")
        return control

    def _set_quietly(self, control: Any, value: Any) -> None:
        """Set a control without taking that as the user's doing."""
        self._quiet = True
        try:
            control.value = value
        finally:
            self._quiet = False

    def _text_box(self, name: str, value: str, change: Callable[[str], None], hint: str) -> Any:
        box = ipywidgets.Text(value, description=name, placeholder=hint, continuous_update=False)
        return self._watch(box, change)

    def _checkbox(self, name: str, value: bool, change: Callable[[bool], None]) -> Any:
        return self._watch(ipywidgets.Checkbox(value, description=name, indent=False), change)

    def __repr__(self) -> str:
        return self.figure.text

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {"text/plain": repr(self), "text/html": still(self.figure), WIDGET_VIEW: view}

    def _ipython_display_(self, **options: Any) -> None:
        """The still picture and the live widget, as two outputs. `views.still` says why."""
        picture = self._repr_mimebundle_()
        view = {WIDGET_VIEW: picture.pop(WIDGET_VIEW)}
        display(picture, view, raw=True)  # type: ignore[no-untyped-call]


def complaint(error: Exception) -> Figure:
    words = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
    return panel("bad", paragraph(words, "⚠"))
