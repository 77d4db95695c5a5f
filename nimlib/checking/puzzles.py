"""Exercises whose answer is a value: a sum by hand, a counterexample, the gaps of a proof."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from nimlib.checking.exercise import Exercise, Result, correct, wrong
from nimlib.checking.forms import FRACTION, NUMBER, Form
from nimlib.parsing import KEYBOARD
from nimlib.validation import brief
from nimlib.views.figure import Figure, listing, quoted, remark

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


@dataclass(kw_only=True, repr=False)
class Puzzle(Exercise):
    form: Form
    model: Any
    fault: Callable[[Any], str | None]
    """What is wrong with an answer, if anything. It should leave the right one to be found."""
    show: Callable[[Any], Figure | None] = lambda _: None
    """Draws the learner's own answer, right or wrong."""

    def check(self, answer: Any) -> Result:
        parts = answer if isinstance(answer, list | tuple) else ()
        if answer is None or answer is ... or (parts and all(part is ... for part in parts)):
            return self._unattempted()
        try:
            given = self.form.read(answer)
        except (ValueError, TypeError):
            words = f"The answer must be {self.form.wanted}, not {quoted(answer)}."
            in_quotes = self.form is NUMBER and isinstance(answer, str) and answer.isdigit()
            return wrong(words=words + " Leave out the quotes." * in_quotes)
        try:
            fault = self.fault(given)
        except ValueError as error:
            return wrong(words=str(error))
        if fault is not None:
            return wrong(self.show(given), words=fault)
        return correct("", self.show(given), self._explanation())

    def _model_answer(self) -> Figure:
        return remark(f"One right answer is {quoted(self.model)}.")


def refutes(claimed: Any, true: Any, source: str = "The claim") -> str | None:
    """The fault of a bug hunt's answer, given what the suspect says and what is so, in words."""
    if claimed != true:
        return None
    return f"{source} says “{claimed}” here, and that is right. Look for a case that it gets wrong."


@dataclass(kw_only=True, repr=False)
class Gaps(Exercise):
    """Named blanks, as in a proof. The answer is a dictionary, or a list in the same order."""

    gaps: Mapping[Any, tuple[str, str]]
    """For each blank: what belongs there, and a question for someone who has it wrong."""

    @property
    def model(self) -> dict[Any, str]:
        return {gap: right for gap, (right, _) in self.gaps.items()}

    def check(self, answer: Any) -> Result:
        if isinstance(answer, list | tuple) and len(answer) == len(self.gaps):
            answer = dict(zip(self.gaps, answer))
        if answer is None or answer is ...:
            return self._unattempted()
        if not isinstance(answer, Mapping) or answer.keys() - self.gaps.keys():
            keys = listing(map(quoted, self.gaps))
            return wrong(words=f"Give a dictionary with the keys {keys}, not {quoted(answer)}.")
        if all(value is ... for value in answer.values()):
            return self._unattempted()
        notes = []
        for gap, (right, nudge) in self.gaps.items():
            given = answer.get(gap, ...)
            if given is ...:
                notes.append(remark("Still empty.", f"{gap}:"))
            elif _plain(given) != _plain(right):
                notes.append(remark(f"{quoted(given)} does not fit. {nudge}", f"{gap}:"))
        if notes:
            filled = len(self.gaps) - len(notes)
            verb = "is" if filled == 1 else "are"
            return wrong(*notes, words=f"{filled} of {len(self.gaps)} {verb} right.")
        return correct("", self._explanation())

    def _model_answer(self) -> Figure:
        return remark(quoted(self.model, repr(self.model)))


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
