"""Choices that outlast the kernel: each click is written into the cell that made the widget.

The cell's code is the one place that saving, a new edition and a fresh run all respect.
"""

import json
from collections.abc import Callable, Sequence

import anywidget

from nimlib.views.still import WIDGET_VIEW
from nimlib.widgets.choosing import Choosing
from nimlib.widgets.host import NotebookWidget, asset


class _Keeper(anywidget.AnyWidget):
    _esm = asset("keeper.js")


class KeptChoices(NotebookWidget):
    """Shows a `Choosing`, and saves each choice in its cell.

    `judge` gives the status to record for the choices, such as whether they're correct.
    """

    def __init__(self, state: Choosing, judge: Callable[[Sequence[str]], str]) -> None:
        self._keeper = _Keeper()
        self._kept = state.chosen
        self._judge = judge
        super().__init__(state)
        self.children = [self._surface, self._keeper]

    def _publish(self) -> None:
        super()._publish()
        state = self._session.state
        if state.chosen != self._kept:
            self._kept = state.chosen
            picture = self._repr_mimebundle_()
            view = picture.pop(WIDGET_VIEW)
            code = f"chosen={json.dumps(state.chosen, ensure_ascii=False)}"
            verdict = {"name": state.name, "status": self._judge(state.chosen)}
            self._keeper.send({"id": view["model_id"], "code": code, "picture": picture} | verdict)
