"""What every exercise has: a result, hints and a solution."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from nimlib.checking.recording import record
from nimlib.checking.verdicts import TOO_SLOW, note_verdict, take_verdicts
from nimlib.views.figure import Figure, folded, listing_block, panel, quoted, remark, stack

Case = tuple[Any, ...]
"""The arguments of one call."""

_STAGES = (", a direction", ", an approach", ", a skeleton")


@dataclass(frozen=True, repr=False)
class Result:
    """A verdict. It is true only if the answer is correct, so `assert result, result` is a test."""

    status: str
    """Either "correct", "wrong", or "unattempted", which covers whatever could not be checked.
    A proof that its writer has ticked off is "self-checked"."""
    figure: Figure
    name: str = ""
    """The exercise's."""
    case: Case | None = None
    """The arguments that a function failed on."""
    folds: Figure | None = None
    """The hints and the solution. They are left out of the text, where nothing could hide them."""
    out_of_time: bool = False
    """Whether the answer was stopped for taking too long, rather than found to be mistaken."""

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return self.figure.text

    def _repr_html_(self) -> str:
        return stack(self.figure, self.folds)._repr_html_()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """It adds only metadata, to what the two methods above show."""
        return {}, take_verdicts()


def correct(words: str, *more: Figure | None) -> Result:
    return Result("correct", panel("good", remark(words, "✓ Correct."), *more))


def wrong(*figures: Figure | None, lead: str = "✗ Not yet.", words: str = "") -> Result:
    return Result("wrong", panel("bad", remark(words, lead), *figures))


def unattempted(
    words: str = "Put your answer in place of `...` and run the cell again.",
    lead: str = "Not attempted.",
) -> Result:
    return Result("unattempted", panel("plain", remark(words, lead)))


def not_checked(words: str) -> Result:
    return unattempted(words, "Not checked.")


def named(error: BaseException) -> str:
    return quoted(error, f"{type(error).__name__}: {error}".removesuffix(": ")[:400])


def if_possible(draw: Callable[..., Figure | None], *arguments: Any) -> Figure | None:
    """A picture that goes with a verdict. The verdict stands without it."""
    try:
        return draw(*arguments)
    except Exception as error:
        return remark(f"(The checker could not draw this: {named(error)}.)")


@dataclass(kw_only=True, repr=False)
class Exercise(ABC):
    name: str
    direction: str = ""
    approach: str = ""
    skeleton: str = ""
    """The third hint. Like any other, it is shown as code if it has several lines."""
    why: str = ""
    """The solution in words. A blank line parts its paragraphs; `backticks` mark code."""
    _hints_given: int = field(default=0, init=False)

    def check(self, answer: Any) -> Result:
        """Judge an answer. The result shows itself, and has a `status`."""
        try:
            result = self._judge(answer)
        except Exception as error:  # one in the learner's own code never gets this far
            result = not_checked(
                f"The checker itself failed, which says nothing about your answer: {named(error)}."
            )
        return self._given(replace(result, folds=self._folds(result)))

    def _given(self, result: Result) -> Result:
        """Every `check` ends here."""
        record(self.name, result.status, result.out_of_time)
        note_verdict(self.name, TOO_SLOW if result.out_of_time else result.status)
        return replace(result, name=self.name)

    @abstractmethod
    def _judge(self, answer: Any) -> Result: ...

    @abstractmethod
    def _model_answer(self) -> Figure | None: ...

    def _hint_words(self) -> list[tuple[str, str]]:
        """Each hint, after the words that follow its number."""
        hints = zip(_STAGES, (self.direction, self.approach, self.skeleton))
        return [(stage, hint) for stage, hint in hints if hint]

    def _titled_hints(self) -> list[tuple[str, Figure]]:
        hints = self._hint_words()
        return [
            (
                f"Hint {number} of {len(hints)}{stage}",
                listing_block(hint.strip("\n")) if "\n" in hint else remark(hint),
            )
            for number, (stage, hint) in enumerate(hints, 1)
        ]

    @property
    def hints(self) -> tuple[Figure, ...]:
        titled = self._titled_hints()
        return tuple(panel("plain", remark("", f"{title}."), hint) for title, hint in titled)

    def hint(self) -> Figure:
        """One hint more than the last call gave."""
        hints = self.hints
        self._hints_given = min(len(hints), self._hints_given + 1)
        after = "Run this again for the next hint."
        if self._hints_given == len(hints):
            after = "That is the last hint." if hints else "This exercise has no hints."
            after += " There is also `.solution()`." * self._offers_solution()
        return stack(*hints[: self._hints_given], remark(after))

    def solution(self) -> Figure:
        return panel("plain", remark("", "Solution."), self._model_answer(), self._explanation())

    def _explanation(self) -> Figure:
        return stack(*(remark(part) for part in self.why.split("\n\n") if part))

    def _offers_solution(self) -> bool:
        return True

    def _folds(self, result: Result) -> Figure:
        """Plain HTML, so that they open without a kernel. Each hint holds the next."""
        hints = solution = None
        for title, hint in reversed([] if result else self._titled_hints()):
            hints = folded(title, panel("plain", hint), hints)
        if self._offers_solution():
            model = if_possible(self._model_answer)
            solution = folded("Solution", panel("plain", model, self._explanation()))
        return stack(hints, solution)

    def __repr__(self) -> str:
        return f"<the exercise {self.name!r}: use .check(answer), .hint() or .solution()>"
