"""What every exercise has: a result, three hints and a solution."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any

from nimlib.views.figure import Figure, listing_block, panel, remark, stack

_STAGES = ("a direction", "an approach", "a skeleton")


@dataclass(frozen=True, repr=False)
class Result:
    status: str
    """Either "unattempted", "wrong" or "correct"."""
    figure: Figure

    def __repr__(self) -> str:
        return self.figure.text

    def _repr_html_(self) -> str:
        return self.figure._repr_html_()


def correct(words: str, *more: Figure | None) -> Result:
    return Result("correct", panel("good", remark(words, "✓ Correct."), *more))


def wrong(*figures: Figure | None, lead: str = "✗ Not yet.", words: str = "") -> Result:
    return Result("wrong", panel("bad", remark(words, lead), *figures))


@dataclass(kw_only=True, repr=False)
class Exercise(ABC):
    name: str
    direction: str
    approach: str
    skeleton: str
    """The third hint. If it has several lines, it is shown as code."""
    why: str
    """The solution in words. A blank line parts its paragraphs; `backticks` mark code."""
    _hints_given: int = field(default=0, init=False)

    @abstractmethod
    def check(self, answer: Any) -> Result:
        """Judge an answer. The result shows itself, and has a `status`."""

    @abstractmethod
    def _model_answer(self) -> Figure | None: ...

    @property
    def hints(self) -> tuple[Figure, ...]:
        def shown(number: int, hint: str) -> Figure:
            lead = f"Hint {number} of 3, {_STAGES[number - 1]}."
            if "\n" in hint:
                return panel("plain", remark("", lead), listing_block(hint.strip("\n")))
            return panel("plain", remark(hint, lead))

        return tuple(map(shown, (1, 2, 3), (self.direction, self.approach, self.skeleton)))

    def hint(self) -> Figure:
        """One hint more than the last call gave."""
        self._hints_given = min(3, self._hints_given + 1)
        after = "Run this again for the next hint."
        if self._hints_given == 3:
            after = f'That is the last hint. There is also `exercise("{self.name}").solution()`.'
        return stack(*self.hints[: self._hints_given], remark(after))

    def solution(self) -> Figure:
        return panel("plain", remark("", "Solution."), self._model_answer(), self._explanation())

    def _explanation(self) -> Figure:
        return stack(*(remark(part) for part in self.why.split("\n\n")))

    def _unattempted(self) -> Result:
        words = (
            "Put your answer in place of `...` and run the cell again. For help, run "
            f'`exercise("{self.name}").hint()` or `.solution()`.'
        )
        return Result("unattempted", panel("plain", remark(words, "Not attempted.")))

    def __repr__(self) -> str:
        return f"<the exercise {self.name!r}: use .check(answer), .hint() or .solution()>"
