"""Exercises that ask for a function."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from random import Random
from time import monotonic
from typing import Any

from nimlib.budget import Stopped
from nimlib.checking.exercise import Exercise, Result, correct, wrong
from nimlib.checking.forms import Form
from nimlib.checking.running import (
    Outcome,
    as_given,
    as_lists,
    attempt,
    is_blank,
    last_line,
    on_tuples,
)
from nimlib.checking.source import standalone
from nimlib.new_kernel import what_to_run
from nimlib.validation import brief
from nimlib.views.figure import Figure, listing_block, panel, quoted, remark

Case = tuple[Any, ...]
Symptom = Callable[..., bool]
"""Given an answer and then the arguments: would this misconception give that answer?"""

CALL_SECONDS = 2.0
CHECK_SECONDS = 12.0
_EVIDENCE = 300  # small cases that must all fit a misconception before it is named


def same_as(mistaken: Callable[..., Any]) -> Symptom:
    """The symptom of giving the same answer as this mistaken function."""
    return lambda answer, *case: bool(answer == mistaken(*case))


@dataclass(kw_only=True, repr=False)
class Program(Exercise):
    model: Callable[..., Any]
    returns: Form
    truth: Callable[..., Any]
    """A right answer, found without the model."""
    small: Callable[[], Iterable[Case]]
    """Every small input, smallest first."""
    large: Callable[[Random], Iterable[Case]]
    """Inputs that grow by degrees, so that a slow answer is stopped before it is a huge one."""
    needs: str
    """The largest input, in words."""
    show: Callable[..., Figure | None]
    """Draws an input, and says why the right answer is right."""
    fault: Callable[..., str | None] | None = None
    """Where several answers are right: given one and the arguments, what is wrong with it."""
    misconceptions: Mapping[str, Symptom] = field(default_factory=dict)
    patience: float = 1.0
    """The share of the usual time that one call may take."""

    def check(self, answer: Any) -> Result:
        if answer is None or answer is ... or (callable(answer) and is_blank(answer)):
            return self._unattempted()
        if not callable(answer):
            return wrong(
                words=f"This exercise wants a function, and got {quoted(answer)}. Give `check` "
                f"the function's name, with no brackets after it: `{self.model.__name__}`."
            )
        passed, result, retry = self._run(answer)
        if retry:
            further, other, _ = self._run(on_tuples(answer))
            if further > passed:
                return other
        return result

    def _run(self, function: Any) -> tuple[int, Result, bool]:
        """How many cases passed, the result, and whether tuples might do better than lists."""
        passed, case, deadline = 0, (), monotonic() + CHECK_SECONDS
        try:
            for case in chain(self.small(), self.large(Random(self.name))):
                outcome = attempt(function, case, self._seconds)
                if monotonic() > deadline and outcome.error is None:
                    outcome = Outcome(None, Stopped(), False)
                if not passed and _is_placeholder(outcome):
                    return passed, self._unattempted(), False
                if not self._is_right(outcome, case):
                    failure = self._failure(function, case, outcome, passed)
                    return passed, failure, self._prefers_tuples(function, case, outcome)
                passed += 1
        except KeyboardInterrupt as stop:
            words = self._stopped(function, case, stop, passed)
            return passed, wrong(words=words, lead="Interrupted."), False
        words = f"Your function passed all {passed:,} cases, up to {self.needs}."
        return passed, correct(words), False

    @property
    def _seconds(self) -> float:
        return CALL_SECONDS * self.patience

    def _is_right(self, outcome: Outcome, case: Case) -> bool:
        if outcome.error is not None:
            return False
        try:
            given = self.returns.read(outcome.value)
        except (ValueError, TypeError):
            return False
        if self.fault:
            return self.fault(given, *case) is None
        return bool(given == self.returns.read(self.truth(*case)))

    def _prefers_tuples(self, function: Any, case: Case, outcome: Outcome) -> bool:
        """The lessons write positions as tuples, and `[1, 1] == (1, 1)` is silently false."""
        if as_lists(case) == case or isinstance(outcome.error, Stopped | KeyboardInterrupt):
            return False
        again = attempt(on_tuples(function), case, self._seconds)
        if isinstance(again.error, KeyboardInterrupt):
            raise again.error
        return self._is_right(again, case)

    def _failure(self, function: Any, case: Case, outcome: Outcome, passed: int) -> Result:
        if advice := what_to_run(outcome.error):
            return Result("unattempted", panel("plain", remark(advice, "Not checked.")))
        if outcome.error is not None:
            words = self._stopped(function, case, outcome.error, passed)
            line = last_line(outcome.error, function)
            where = [remark("It had reached this line:"), listing_block(line)] if line else []
            return wrong(*where, words=words)
        said = f"{_call(function, case)} returned {quoted(outcome.value)}"
        try:
            given = self.returns.read(outcome.value)
        except (ValueError, TypeError):
            advice = ""
            if outcome.value is None:
                advice = " Is a `return` missing, on some path or on all?"
                advice += " Printing an answer does not return it." * outcome.printed
            return wrong(words=f"{said}, but the answer must be {self.returns.wanted}.{advice}")
        if self.fault:
            fault = self.fault(given, *case)
            words = f"{said}. {fault} One right answer is {quoted(self.truth(*case))}."
        else:
            words = f"{said}, but the right answer is {quoted(self.truth(*case))}."
        if passed:
            words += f" It was right on the {passed:,} case{'s' * (passed > 1)} before this one."
        named = self._misconception(function, case, given)
        cause = remark(named, "A likely cause:") if named else None
        return wrong(cause, self.show(*case), words=words)

    def _stopped(self, function: Any, case: Case, error: BaseException, passed: int) -> str:
        call = _call(function, case)
        size = f"This exercise needs {self.needs}."
        if isinstance(error, KeyboardInterrupt):
            return (
                f"You stopped the check during {call}. If that call was stuck, look for a loop "
                "whose condition never changes."
            )
        if isinstance(error, Stopped | MemoryError | RecursionError):
            is_small = case in self.small()
            if isinstance(error, RecursionError):
                cure = "Does it reach its base case?" if is_small else f"{size} Try a loop."
                return f"{call} called itself more deeply than Python allows. {cure}"
            if is_small:
                late = f"was still running after {self._seconds:g} seconds"
                fault = late if isinstance(error, Stopped) else "was filling the memory"
                return (
                    f"{call} {fault}, so it was stopped. The input is small: is there a loop that "
                    f"never ends? {size}"
                )
            cost = "too slow" if isinstance(error, Stopped) else "out of memory"
            return (
                f"Your function was right on the first {passed:,} cases, but {cost} at {call}, so "
                f"the check stopped there. {size} Look for a way to do less work."
            )
        if not _takes(function, case):
            names = ", ".join(inspect.signature(self.model).parameters)
            return f"The check calls {call}, so your function must take `({names})`."
        return f"{call} raised {quoted(error, f'{type(error).__name__}: {error}'[:300])}."

    def _misconception(self, function: Any, case: Case, given: Any) -> str | None:
        """One wrong True or False fits any theory, so the function must fit on many inputs."""
        suspects = {n: fits for n, fits in self.misconceptions.items() if fits(given, *case)}
        deadline = monotonic() + CALL_SECONDS
        for other in islice(self.small(), _EVIDENCE):
            if not suspects or monotonic() > deadline:
                break
            outcome = attempt(function, other, CALL_SECONDS / 4)
            if isinstance(outcome.error, KeyboardInterrupt):
                raise outcome.error
            if outcome.error is not None:
                continue
            try:
                answer = self.returns.read(outcome.value)
            except (ValueError, TypeError):
                return None
            suspects = {n: fits for n, fits in suspects.items() if fits(answer, *other)}
        return next(iter(suspects), None)

    def _model_answer(self) -> Figure:
        return listing_block(standalone(self.model))


def _is_placeholder(outcome: Outcome) -> bool:
    return outcome.value is ... or isinstance(outcome.error, NotImplementedError)


def _takes(function: Any, case: Case) -> bool:
    try:
        inspect.signature(function).bind(*case)
    except TypeError:
        return False
    except ValueError:  # some built-in functions have no signature
        pass
    return True


def _call(function: Any, case: Case) -> str:
    name = str(getattr(function, "__name__", ""))
    arguments = ", ".join(map(brief, as_given(function, case)))
    return f"`{name if name.isidentifier() else 'f'}({arguments})`"
