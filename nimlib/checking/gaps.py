"""Exercises with blanks to fill, as in a proof."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from nimlib.checking.exercise import Exercise, Result, correct, not_checked, unattempted, wrong
from nimlib.checking.forms import FRACTION
from nimlib.checking.verdicts import take_verdicts
from nimlib.parsing import KEYBOARD
from nimlib.validation import brief
from nimlib.views.figure import Figure, listing, quoted, remark, stack
from nimlib.widgets.choosing import Choosing

_SYNONYMS = {
    other: word
    for word, *others in (
        ("0", "zero"),
        ("1", "one"),
        ("2", "two"),
        ("3", "three"),
        ("p", "p-position"),
        ("n", "n-position"),
        ("every", "each", "all"),
        ("equal", "same", "thesame"),
        ("unequal", "different"),
        ("larger", "bigger", "greater"),
        ("xor", "nim-sum", "nimsum", "^", "⊕"),
        ("m+1", "1+m"),
    )
    for other in others
}


def spelling(given: Any, right: str) -> str | None:
    """A `Gaps.fault` that takes any way of writing the right word or number."""
    return None if _plain(given) == _plain(right) else ""


class Clicked(Exercise):
    """An exercise that is answered by clicks, which are kept in the cell's list `chosen`."""

    @abstractmethod
    def _verdict(self, chosen: Sequence[str]) -> Result: ...

    def _resumed(self, blank: Choosing, chosen: Sequence[str]) -> Result:
        """`blank` with these choices made, as a result that goes on taking clicks."""
        chosen = (*chosen, *blank.chosen[len(chosen) :])
        state = replace(blank, chosen=chosen, verdict=self._shown_verdict)
        result = _Chosen(self._status(chosen), state.drawing(), state=state, judge=self._status)
        return self._given(result)

    def _status(self, chosen: Sequence[str]) -> str:
        return self._verdict(chosen).status

    def _shown_verdict(self, chosen: Sequence[str]) -> Figure:
        result = self._verdict(chosen)
        return Figure(stack(result.figure, self._folds(result)).html, result.figure.text)


@dataclass(kw_only=True, repr=False)
class Gaps(Clicked):
    """Named blanks. The answer is a dictionary, a list in the same order, or chosen by clicks."""

    gaps: Mapping[Any, tuple[str, str]]
    """For each blank: what belongs there, and a question for someone who has it wrong."""
    text: str = ""
    """The passage to complete by clicks, with the choices for each blank as in `[odd|even]`."""
    fault: Callable[[Any, str], str | None] = spelling
    """Given an entry and the right one: None if it fits, or else any words to follow it."""

    @property
    def model(self) -> dict[Any, str]:
        return {gap: right for gap, (right, _) in self.gaps.items()}

    def check(self, answer: Any = None, *, chosen: Sequence[str] | None = None) -> Result:
        """With `chosen=[]`, show the passage. A click on a choice writes it into that list."""
        if chosen is None:
            return super().check(answer)
        is_list = isinstance(chosen, list | tuple) and len(chosen) <= len(self.gaps)
        if not self.text or not is_list or not all(isinstance(word, str) for word in chosen):
            cure = "Write `chosen=[]`, and click" if self.text else "Give `check`"
            words = (
                f"{quoted(chosen)} is not a list of this exercise's choices. {cure} your answer."
            )
            return self._given(not_checked(words))
        return self._resumed(self.passage(), chosen)

    def passage(self) -> Choosing:
        """With nothing chosen, and nothing said about it."""
        return Choosing(self.name, self.text, tuple(self.gaps), ("",) * len(self.gaps))

    def _verdict(self, chosen: Sequence[str]) -> Result:
        """None of it is told until every gap is filled, or each could be guessed by itself."""
        if all(chosen):
            return self._marked(dict(zip(self.gaps, chosen)), self.passage().labels)
        if filled := sum(map(bool, chosen)):
            words = f"You have chosen in {filled} of the {len(chosen)} boxes."
            return unattempted(words, lead="Not finished.")
        return unattempted("Click your choice in each box. It is checked when all are made.")

    def _judge(self, answer: Any) -> Result:
        if isinstance(answer, list | tuple) and len(answer) == len(self.gaps):
            answer = dict(zip(self.gaps, answer))
        if answer is None or answer is ...:
            return unattempted()
        if not isinstance(answer, Mapping) or answer.keys() - self.gaps.keys():
            keys = listing(map(quoted, self.gaps))
            return wrong(words=f"Give a dictionary with the keys {keys}, not {quoted(answer)}.")
        if all(value is ... for value in answer.values()):
            return unattempted()
        return self._marked(answer, [f"{gap}:" for gap in self.gaps])

    def _marked(self, answer: Mapping[Any, Any], labels: Sequence[str]) -> Result:
        notes = []
        for label, (gap, (right, nudge)) in zip(labels, self.gaps.items()):
            given = answer.get(gap, ...)
            if given is ...:
                notes.append(remark("Still empty.", label))
            elif (fault := self.fault(given, right)) is not None:
                notes.append(remark(f"{quoted(given)} {fault or 'does not fit.'} {nudge}", label))
        if notes:
            filled = len(self.gaps) - len(notes)
            verb = "is" if filled == 1 else "are"
            return wrong(*notes, words=f"{filled} of {len(self.gaps)} {verb} right.")
        return correct("", self._explanation())

    def _model_answer(self) -> Figure:
        if self.text:
            return remark(self.passage().filled(list(self.model.values())))
        return remark(quoted(self.model, repr(self.model)))

    def _folds(self, result: Result) -> Figure:
        return Figure("", "") if result else super()._folds(result)


@dataclass(frozen=True, repr=False)
class _Chosen(Result):
    """The verdict on the choices in the cell. In a notebook it is a widget for changing them."""

    state: Choosing = field(kw_only=True)
    judge: Callable[[Sequence[str]], str] = field(kw_only=True)
    """Gives the status of any other choices."""

    def _ipython_display_(self) -> None:
        from nimlib.widgets.keeping import KeptChoices

        KeptChoices(self.state, self.judge).show(take_verdicts())


def _plain(value: Any) -> str | Fraction:
    """What a gap's entry means, whichever way it is spelt."""
    if isinstance(value, str):
        value = "".join(value.translate(KEYBOARD).lower().split())
        value = _SYNONYMS.get(value, value)
    try:
        number: Fraction = FRACTION.read(value)
    except ValueError:
        return value if isinstance(value, str) else brief(value)
    return number
