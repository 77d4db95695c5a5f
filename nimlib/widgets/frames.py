"""The state behind `step_through`, which shows pictures one at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from nimlib.validation import brief
from nimlib.views.canvas import fit_to_phone
from nimlib.views.figure import Figure, Frame, folded, panel, remark, stack
from nimlib.views.stage import board_area, message_area, staged
from nimlib.widgets.session import Control, State


@dataclass(frozen=True)
class Frames(State):
    frames: tuple[Frame, ...]
    at: int = 0
    """The index of the frame that is showing."""

    @classmethod
    def start(cls, frames: Iterable[Frame]) -> Self:
        pairs = tuple(frames) if isinstance(frames, Iterable) else ()
        if not pairs or not all(map(_is_frame, pairs)):
            raise ValueError(f"Expected a list of (caption, picture), not {brief(frames)}.")
        return cls(pairs)

    def step(self, action: str, value: Any = None) -> Self:
        wanted = {"restart": 0, "back": self.at - 1, "next": self.at + 1}[action]
        return replace(self, at=min(max(wanted, 0), len(self.frames) - 1))

    def steps_left(self) -> tuple[int, int]:
        return self.at, len(self.frames) - 1 - self.at

    def controls(self) -> list[list[Control]]:
        finished = self.at == len(self.frames) - 1
        row = [
            Control("button", "back", "Back"),
            Control("button", "next", "Next", primary=not finished),
            Control("button", "restart", "Restart"),
        ]
        return [row]

    def drawing(self) -> Figure:
        longest = max((caption for caption, _ in self.frames), key=len)
        room = f"{self._lead(len(self.frames) - 1)} {longest}"
        picture, caption = self._frame(self.at)
        return staged(board_area(picture), message_area(caption, longest=room))

    def still(self) -> Figure | None:
        later = [stack(*self._frame(at)) for at in range(self.at + 1, len(self.frames))]
        return folded("The remaining steps", *later) if later else None

    def _lead(self, at: int) -> str:
        return f"Step {at + 1} of {len(self.frames)}."

    def _frame(self, at: int) -> tuple[Figure, Figure]:
        """Return a frame's picture and its caption."""
        caption, picture = self.frames[at]
        # A notebook draws the frames before it knows what kind of page will show them.
        picture = Figure(fit_to_phone(picture.html), picture.text)
        return picture, panel("plain", remark(caption, self._lead(at)))


def _is_frame(frame: Any) -> bool:
    match frame:
        case (str(), Figure()):
            return True
    return False
