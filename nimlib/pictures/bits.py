"""A row of bits to click, for the primer on binary."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from nimlib.validation import wholes
from nimlib.views.canvas import Canvas, box, label
from nimlib.views.figure import Figure, panel, paragraph
from nimlib.views.stage import board_area, message_area, staged
from nimlib.widgets.session import Control, State

_COLUMNS = (32, 16, 8, 4, 2, 1)
_PITCH = 54


@dataclass(frozen=True)
class Flipping(State):
    """The state of a `row_of_bits`."""

    targets: tuple[int, ...]
    number: int = 0
    made: int = 0
    """How many of the targets have been made so far."""

    def step(self, action: str, value: Any = None) -> Self:
        if action == "restart":
            return replace(self, number=0, made=0)
        number = self.number ^ value
        if number == self._target:
            return replace(self, number=number, made=self.made + 1)
        return replace(self, number=number)

    @property
    def _target(self) -> int | None:
        """The number to make next, or None if they have all been made."""
        return self.targets[self.made] if self.made < len(self.targets) else None

    def controls(self) -> list[list[Control]]:
        return [[Control("button", "restart", "Restart")]]

    def drawing(self) -> Figure:
        return staged(board_area(self._bits()), self._message())

    def _bits(self) -> Figure:
        canvas = Canvas(clickable=True)
        width = _PITCH * len(_COLUMNS)
        for place, worth in enumerate(_COLUMNS):
            x = _PITCH * (place + 0.5)
            bit = 1 if self.number & worth else 0
            fill, edge = ("sky", "blue") if bit else ("tile", "line")
            canvas.add(label((x, 12), f"{worth}s", "soft"))
            canvas.add(box((x, 50), (48, 48), fill, edge), label((x, 50), bit, size=24))
            name = f"change the {worth}s bit from {bit} to {1 - bit}"
            canvas.target(f"bit:{worth}", name, worth, (x, 50), (50, 50))
        used = [str(worth) for worth in _COLUMNS if self.number & worth]
        total = f"{' + '.join(used)} = {self.number}" if len(used) > 1 else str(self.number)
        canvas.add(label((width / 2, 98), total, size=18, bold=True))
        return canvas.figure(width, 114, f"{self.number:06b}: {total}", part=_PITCH)

    def _message(self) -> Figure:
        if self.made == 0:
            words = "Click a bit to switch it between 0 and 1."
            return message_area(panel("plain", paragraph(words, f"Make {self._target}.")))
        last = self.targets[self.made - 1]
        if self._target is None:
            words = "That was the last target, so now make anything you like."
        else:
            words = f"Now make {self._target}."
        message = paragraph(words, f"✓ You made {last}.")
        if self.number != last:
            return message_area(panel("plain", message))
        return message_area(panel("good", message), "won" if self._target is None else "good")

    def _ipython_display_(self) -> None:
        from nimlib.widgets.host import NotebookWidget  # the web book has no ipywidgets

        NotebookWidget(self).show({})


def row_of_bits(targets: Iterable[int]) -> Flipping:
    """Show six bits to click, and the number that they make.

    `targets` are the numbers to ask for, one after another, as in `row_of_bits([5, 12])`.
    """
    numbers = wholes(targets, "A target")
    if not numbers or not all(1 <= number <= sum(_COLUMNS) for number in numbers):
        raise ValueError(f"Give at least one target, and keep each from 1 to {sum(_COLUMNS)}.")
    return Flipping(numbers)
