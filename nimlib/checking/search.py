"""Finding the first case that an answer gets wrong, and making it small."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic
from typing import NamedTuple

from nimlib.checking.exercise import Case
from nimlib.checking.quiet import shell
from nimlib.checking.running import Outcome
from nimlib.checking.stopping import shared_watchdog
from nimlib.watchdog import Stopped

TOO_COSTLY = Stopped | MemoryError | RecursionError
SHRINKING_SECONDS = 5.0
_SILENCE = 3.0  # seconds before a long check shows that it is alive


class Failure(NamedTuple):
    case: Case
    outcome: Outcome
    passed: int
    """How many cases came before it."""
    large: bool
    shrunk: bool = False


@dataclass
class Search:
    """There is no limit on the whole: an answer that is quick enough on each case has passed."""

    run: Callable[[Case], Outcome]
    is_right: Callable[[Outcome, Case], bool]
    passed: int = 0
    running: Case = ()
    """The case in hand, for a report of an interrupt."""

    def first_failure(self, small: Iterable[Case], large: Iterable[Case] = ()) -> Failure | None:
        with shared_watchdog(), _sign_of_life() as tell:
            for is_large, cases in (False, small), (True, large):
                for self.running in cases:
                    if not self.is_right(outcome := self.run(self.running), self.running):
                        return Failure(self.running, outcome, self.passed, is_large)
                    self.passed += 1
                    tell(self.passed)
        return None

    def shrink(self, failure: Failure, smaller: Callable[[Case], Iterable[Case]]) -> Failure:
        """The smallest case that can soon be found to fail in the same way."""
        kind, deadline = type(failure.outcome.error), monotonic() + SHRINKING_SECONDS
        if not failure.large or issubclass(kind, TOO_COSTLY):
            return failure
        cases, tried = iter(smaller(failure.case)), set()
        while monotonic() < deadline and (case := next(cases, None)) is not None:
            if (mark := hash(case)) not in tried:
                tried.add(mark)
                self.running, outcome = case, self.run(case)
                if type(outcome.error) is kind and not self.is_right(outcome, case):
                    failure = failure._replace(case=case, outcome=outcome, shrunk=True)
                    cases = iter(smaller(case))
        return failure


@contextmanager
def _sign_of_life() -> Iterator[Callable[[int], None]]:
    """One line that counts the cases of a slow check, and goes when it ends."""
    due, name, shown = monotonic() + _SILENCE, f"checking-{monotonic()}", False

    def show(words: str) -> None:
        if hasattr(ipython := shell(), "kernel"):
            line = {"text/plain": words}
            ipython.display_pub.publish(line, transient={"display_id": name}, update=shown)
        elif sys.stderr and sys.stderr.isatty():
            print(f"\r{words:60}\r", end="", file=sys.stderr, flush=True)

    def tell(passed: int) -> None:
        nonlocal due, shown
        if monotonic() > due:
            show(f"Still checking: right on {passed:,} cases so far.")
            due, shown = monotonic() + 0.5, True

    try:
        yield tell
    finally:
        if shown:
            show("")
