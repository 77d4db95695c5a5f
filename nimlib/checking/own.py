"""The checker on someone's own problem: a counterexample, or a whole exercise."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import chain
from numbers import Real
from typing import Any

from nimlib.budget import Stopped, limits, refusal
from nimlib.checking import feedback
from nimlib.checking.commands import Command, as_text
from nimlib.checking.exercise import Case, named
from nimlib.checking.forms import ANYTHING, Form
from nimlib.checking.program import CALL_SECONDS, Program, Trial
from nimlib.checking.running import Outcome, call
from nimlib.checking.search import Search
from nimlib.validation import brief, collection
from nimlib.views.figure import Figure, panel, remark

Function = Callable[..., Any]


@dataclass(frozen=True, repr=False)
class Counterexample:
    """It is true if there is one, so `assert not found, found` is a test."""

    case: Case | None
    """The arguments on which the two differ, or None."""
    figure: Figure

    def __bool__(self) -> bool:
        return self.case is not None

    def __repr__(self) -> str:
        return self.figure.text

    def _repr_html_(self) -> str:
        return self.figure._repr_html_()


def counterexample(
    candidate: Any,
    reference: Any,
    cases: Iterable[Any],
    *,
    seconds: float | None = None,
    accept: Function | None = None,
    stdin: Callable[..., str] = as_text,
) -> Counterexample:
    """The first of `cases`, each a tuple of arguments, on which `candidate` and `reference` differ.

    Either may be a program, as a file or a command. It reads `stdin(*case)`, and its output is
    compared word by word. One call of the candidate may take `seconds`. Where several answers are
    right, `accept(answer, *case)` says whether one is.

    >>> counterexample(lambda a, b: a + b, lambda a, b: a ^ b, [(1, 2), (1, 3), (3, 3)]).case
    (1, 3)
    """
    _check_options(seconds, accept)
    if callable(candidate) and callable(reference):
        task = OwnExercise.of(reference, "reference", accept, seconds, _as_cases(cases))
        trial = Trial(task, candidate)
        if failure := trial.failure():
            return _found(failure.case, *trial.report(failure))
        return _none_found(trial.passed)
    answer = _writer(reference, stdin)
    return try_program(candidate, answer, stdin, _as_cases(cases), seconds=seconds, accept=accept)


def try_program(
    program: Any,
    answer: Callable[..., str],
    stdin: Callable[..., str],
    small: Iterable[Case],
    large: Iterable[Case] = (),
    smaller: Callable[[Case], Iterable[Case]] = lambda _: (),
    *,
    seconds: float | None = None,
    accept: Function | None = None,
) -> Counterexample:
    """`answer(*case)` is the right output. A function may stand in for the program."""

    def run(case: Case) -> Outcome:
        text = as_text(stdin(*deepcopy(case)))
        if command:
            return command.run(text)
        outcome = call(program, lambda: deepcopy(case), seconds or CALL_SECONDS)
        if isinstance(error := outcome.error, Exception) and not isinstance(error, MemoryError):
            error = ValueError(f"raised {named(error)}")
        return Outcome((text,), "" if error else _as_output(outcome.value), error, outcome.printed)

    def is_right(outcome: Outcome, case: Case) -> bool:
        if outcome.error is None and accept:
            return _accepts(accept, outcome.value, case, lambda: answer(*case))
        return outcome.error is None and outcome.value.split() == answer(*case).split()

    _check_options(seconds, accept)
    command = None if callable(program) else Command.of(program, seconds or CALL_SECONDS)
    search = Search(run, is_right)
    if (failure := search.first_failure(small, large)) is None:
        return _none_found(search.passed)
    failure = search.shrink(failure, smaller)
    reporter = command or Command((), seconds or CALL_SECONDS)
    return _found(failure.case, *reporter.report(failure, answer(*failure.case)))


def _found(case: Case, words: str, figures: list[Figure | None]) -> Counterexample:
    return Counterexample(case, panel("bad", remark(words, "✗ A counterexample."), *figures))


def _none_found(passed: int) -> Counterexample:
    words = f"The two agree on all {feedback.cases(passed)}."
    return Counterexample(None, panel("good", remark(words, "✓ No counterexample.")))


def _writer(reference: Any, stdin: Callable[..., str]) -> Callable[..., str]:
    """The reference, as a function from a case to the right output."""
    if callable(reference):
        return lambda *case: _as_output(_trusted(reference, "reference", case))
    command = Command.of(reference, limits.seconds)

    def output(*case: Any) -> str:
        outcome = command.run(text := as_text(stdin(*deepcopy(case))))
        if outcome.error is not None:
            raise ValueError(f"On {brief(text)}, the reference {command.trouble(outcome.error)}.")
        return str(outcome.value)

    return output


def _as_output(value: Any) -> str:
    is_lines = isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)
    return as_text(*value) if is_lines else as_text(value)


def _trusted(function: Function, role: str, case: Case) -> Any:
    """Its answer. If it has none, that is no fault of the function on trial."""
    outcome, shown = call(function, lambda: deepcopy(case), limits.seconds), brief(case)
    if isinstance(outcome.error, Stopped | MemoryError):
        limit = "seconds" if isinstance(outcome.error, Stopped) else "megabytes"
        raise refusal(f"The {role} was stopped on the case {shown}", limit)
    if outcome.error is not None:
        _check_fit(function, role, case)
        words = f"The {role} raised {type(outcome.error).__name__} on the case {shown}"
        raise ValueError(f"{words}: {outcome.error}".removesuffix(": ")) from outcome.error
    return outcome.value


def _accepts(accept: Function, given: Any, case: Case, right: Callable[[], Any]) -> bool:
    """An answer that makes `accept` fail is wrong, provided that the right one passes it."""
    outcome = call(accept, lambda: (given, *deepcopy(case)), limits.seconds)
    if outcome.error is None and outcome.value:
        return True
    if not _trusted(accept, "function `accept`", (right(), *case)):
        raise ValueError(f"On the case {brief(case)}, `accept` refuses the right answer too.")
    return False


def _check_fit(function: Function, role: str, case: Case) -> None:
    if not feedback.takes(function, case):
        raise ValueError(
            f"The {role} takes {inspect.signature(function)}, which does not fit the case "
            f"{brief(case)}. A case is a tuple of all the arguments: write ((1, 2),) for one tuple."
        )


def _check_options(seconds: Any, accept: Any) -> None:
    if seconds is not None and not (isinstance(seconds, Real) and 0 < float(seconds) < 1e6):
        raise ValueError(
            f"The time limit must be a number of seconds above 0, not {brief(seconds)}."
        )
    if accept is not None and not callable(accept):
        raise ValueError(f"accept must be a function of an answer and a case, not {brief(accept)}.")


def _as_cases(cases: Any) -> Iterator[Case]:
    """They are read as they are needed. Anything but a tuple is a lone argument."""
    if isinstance(cases, str | bytes) or not isinstance(cases, Iterable):
        raise ValueError(f"The cases must be a list of tuples of arguments, not {brief(cases)}.")
    found = (case if isinstance(case, tuple) else (case,) for case in cases)
    if (first := next(found, None)) is None:
        raise ValueError("There are no cases to try. If they are a generator, it may be used up.")
    return chain([first], found)


@dataclass(kw_only=True, repr=False)
class OwnExercise(Program):
    own_hints: tuple[str, ...] = ()
    shares: bool | None = None
    """Whether the model may be seen. If None, it is offered only when there is a `why`."""

    @classmethod
    def of(
        cls,
        model: Function,
        role: str,
        accept: Function | None,
        seconds: float | None,
        cases: Iterable[Case],
        name: str = "",
        **more: Any,
    ) -> "OwnExercise":
        def truth(*case: Any) -> Any:
            return _trusted(model, role, case)

        def fault(given: Any, *case: Any) -> str | None:
            is_right = accept and _accepts(accept, given, case, lambda: truth(*case))
            return None if is_right else "That is not a right answer."

        return cls(
            name=name,
            model=model,
            truth=truth,
            small=lambda: cases,
            returns=Form("anything", lambda value: value) if accept else ANYTHING,
            fault=fault if accept else None,
            as_written=True,
            seconds=seconds,
            **more,
        )

    def _hint_words(self) -> list[tuple[str, str]]:
        return [("", hint) for hint in self.own_hints]

    def _offers_solution(self) -> bool:
        return bool(self.why if self.shares is None else self.shares)

    def solution(self) -> Figure:
        if self.shares is False:
            return panel("plain", remark("This exercise's solution is not given out."))
        return super().solution()


def own_exercise(
    name: Any, model: Any, cases: Any, hints: Any, why: Any, shares: Any, seconds: Any, accept: Any
) -> OwnExercise:
    """Whatever is wrong with it is said now, to the teacher."""
    if not isinstance(name, str) or not name.strip():
        raise ValueError(f"An exercise's name is text such as 'my-sum', not {brief(name)}.")
    if not callable(model):
        raise ValueError(f"The model must be a function that is right, not {brief(model)}.")
    hints = (hints,) if isinstance(hints, str) else collection(hints, "a hint")
    if not all(isinstance(words, str) for words in (*hints, why)):
        raise ValueError(f"Each hint, and why, must be text: {brief([*hints, why])}.")
    _check_options(seconds, accept)
    cases = deepcopy(collection(_as_cases(cases), "a case"))
    for case in {len(case): case for case in cases}.values():
        _check_fit(model, "model", case)
    return OwnExercise.of(
        model, "model", accept, seconds, cases, name, own_hints=hints, why=why, shares=shares
    )
