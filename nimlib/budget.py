"""The limits on a computation, and the one budget that enforces them.

The outermost call of a `limited` function opens a `Budget`, and all that it calls shares it. Our
own loops call `checkpoint`. A learner's code does not, so it's watched from outside: by
`Budget.enforce` if it's the answer to an exercise, and by `guard` if it's the rules of a game.
"""

import tracemalloc
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from functools import cache, wraps
from time import monotonic
from typing import Any, ParamSpec, TypeVar

from nimlib import webassembly
from nimlib.watchdog import Guard, Stopped, stop_thread, trace

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(slots=True)
class Limits:
    """Assign to a field of `nimlib.limits` to raise or lower it."""

    seconds: float = 16 if webassembly.IN_BROWSER else 8
    """Time for one search, table or list of moves."""
    megabytes: float = 400
    """Memory that it may add to the process."""
    positions: int = 500_000
    """New positions that one search may visit."""
    table: int = 4_000_000
    """The largest heap in a table of values."""
    graph: int = 60
    """Positions in a drawn game graph."""
    board: int = 400
    """Squares, coins or edges on a drawn board."""
    nesting: int = 100
    """Depth of braces in game notation."""


limits = Limits()


class LimitError(ValueError):
    """Work was refused. `limit` names the field of `limits`, if one is the cause."""

    reason = limit = ""


def refusal(reason: str, limit: str) -> LimitError:
    """The error for passing `limit`: it names the limit and says how to raise it."""
    value = getattr(limits, limit)
    error = LimitError(
        f"{reason}: the limit is nimlib.limits.{limit} = {value:_}. "
        f"To allow more, run for example: import nimlib; nimlib.limits.{limit} = {value * 4:_}"
    )
    error.reason, error.limit = reason, limit
    return error


class Budget:
    """Time and memory for one piece of work."""

    _INTERVAL = 0.02  # seconds between looks at the memory; quick work never takes one
    _GRACE = 0.3  # seconds that guarded work has to reach a checkpoint, once the budget is spent

    def __init__(self, work: str, seconds: float | None = None) -> None:
        self.passed = ""
        """The limit that was passed, if one was."""
        self._work, now = work, monotonic()
        self._deadline = now + (limits.seconds if seconds is None else seconds)
        self._next_look = self._next_count = now + self._INTERVAL
        self._baseline: int | None = None
        self._added, self._counting = 0.0, False
        self._guard: Guard | None = None
        self._spent_since: float | None = None
        self.working = True
        self.stopped = False
        """Has the guard had to break into the work?"""

    def check(self) -> None:
        now = monotonic()
        if now < self._next_look:
            return
        if self.stopped:  # and the rules swallowed it, so their moves can't be trusted
            raise self.stuck(None)
        if now > self._deadline:
            self.passed = "seconds"
            raise refusal(f"{self._work} is taking too long", self.passed)
        if self.megabytes_added() > limits.megabytes:
            self.passed = "megabytes"
            raise refusal(f"{self._work} is using too much memory", self.passed)
        self._next_look = now + self._INTERVAL

    def megabytes_added(self) -> float:
        """As last counted. In a browser a count can be slow, so it gets a tenth of the time."""
        if (now := monotonic()) >= self._next_count:
            used = self._memory()
            self._baseline = used if self._baseline is None else self._baseline
            self._added = (used - self._baseline) / 1e6
            self._next_count = now + min(monotonic() - now, 0.1) * 10 * webassembly.IN_BROWSER
        return self._added

    def _memory(self) -> int:
        if webassembly.IN_BROWSER:
            return webassembly.bytes_in_use()
        if psutil := _psutil():
            return int(psutil.Process().memory_info().rss)
        if not tracemalloc.is_tracing():  # Python's own count works anywhere, but slows the work
            self._counting = True
            tracemalloc.start()
        return tracemalloc.get_traced_memory()[0]

    def close(self) -> None:
        if self._guard:
            self._guard.close()
        if self._counting:
            tracemalloc.stop()

    def guard(self) -> None:
        """From now on, the work gets `Stopped` if it passes the budget and meets no checkpoint."""
        if self._guard is None:
            self._guard = Guard(self._must_stop)
            self._guard.start()

    def _must_stop(self) -> bool:
        if not (self.working and self._is_spent()):
            return False
        if self._spent_since is None:
            self._spent_since = monotonic()
        self.stopped = monotonic() - self._spent_since > self._GRACE
        return self.stopped

    def stuck(self, stop: Stopped | None) -> LimitError:
        """The refusal for work that had to be stopped. It says where the rules had got to."""
        fault = "using too much memory" if self.passed == "megabytes" else "taking too long"
        reason = f"{self._work} is {fault}"
        if stop and (place := _place_in_the_rules(stop)):
            reason = f"The rules may have an endless loop: they were stopped {place}. {reason}"
        return refusal(reason, self.passed)

    def enforce(self, work: Callable[[], T]) -> T:
        """Run code that has no checkpoints. It gets `Stopped` if it passes the budget."""
        import threading

        # `Stopped` can break into any Python code, an Event's included, but not into a bare lock.
        caller, busy, sending = threading.get_ident(), threading.Lock(), threading.Lock()
        busy.acquire()

        def from_a_thread() -> None:
            while not busy.acquire(timeout=0.1):  # and again, in case a bare `except` swallowed it
                if self._is_spent():
                    with sending:
                        if working:
                            stop_thread(caller)

        def at_each_step(*_: Any) -> Any:
            if working and self._is_spent():
                raise Stopped
            return at_each_step

        def at_each_tick() -> None:
            if working and not self.passed and self._is_spent():
                trace(at_each_step, afterwards)  # so that a bare `except` cannot save it
                raise Stopped

        watchdog, working = threading.Thread(target=from_a_thread, daemon=True), True
        with ExitStack() as afterwards:
            afterwards.callback(self.close)
            try:
                try:
                    if webassembly.IN_BROWSER:
                        afterwards.enter_context(webassembly.ticking(at_each_tick))
                    else:
                        with sending:  # starting waits on an Event
                            watchdog.start()
                except RuntimeError:  # there are no threads; this way is several times slower
                    trace(at_each_step, afterwards)
                result = work()
                at_each_step()  # its last step may have been a long one
                return result
            finally:
                working = False
                try:
                    with sending:  # no more is sent, and one that is on its way arrives here
                        busy.release()
                finally:
                    if watchdog.ident is not None:
                        watchdog.join()

    def _is_spent(self) -> bool:
        try:
            self.check()
        except LimitError:
            return True
        return False


def _place_in_the_rules(stop: Stopped) -> str:
    """The last function that nimlib called and that is not its own, with the line it was at."""
    import linecache
    import traceback

    place, called_by_us = "", False
    for frame, number in traceback.walk_tb(stop.__traceback__):
        ours = str(frame.f_globals.get("__name__")).startswith("nimlib.")
        if called_by_us and not ours:
            line = linecache.getline(frame.f_code.co_filename, number or 0).strip()
            place = f"in `{frame.f_code.co_name}`"
            if line:
                place += f", at the line `{line}`"
        called_by_us = ours
    traceback.clear_frames(stop.__traceback__)  # free what an endless loop has piled up
    return place


@cache
def _psutil() -> Any:
    try:
        import psutil
    except ImportError:
        return None
    return psutil


_OPEN: ContextVar[Budget | None] = ContextVar("budget", default=None)

ON_REFUSAL: list[Callable[[], None]] = []
"""Each empties a cache. Otherwise one refusal after another would pile up half-finished work."""


def limited(work: str, recurses: bool = False) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Run a function within the budget. `work` begins the sentence of a refusal."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        def opening(*args: P.args, **kwargs: P.kwargs) -> T:
            _OPEN.set(budget := Budget(work))
            try:
                try:
                    try:
                        result = function(*args, **kwargs)
                    finally:
                        budget.working = False  # before any call, which `Stopped` could cut short
                        budget.close()
                except Stopped as stop:
                    budget.close()
                    if not budget.stopped:  # it's meant for the checker, further out
                        raise
                    raise budget.stuck(stop) from None
                if budget.stopped:
                    raise budget.stuck(None)
                return result
            except LimitError:
                for forget in ON_REFUSAL:
                    forget()
                raise
            except RecursionError:
                if not recurses:
                    raise
                if webassembly.IN_BROWSER:
                    raise LimitError("This value is nested too deep for a browser.") from None
                raise LimitError(
                    "This value is nested too deep: the limit is Python's recursion limit. "
                    "To allow more, run for example: import sys; sys.setrecursionlimit(10_000)"
                ) from None

        @wraps(function)
        def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
            if _OPEN.get():
                return function(*args, **kwargs)
            # The copy is thrown away, so not even an interrupt can leave a spent budget open.
            return copy_context().run(opening, *args, **kwargs)

        return wrapper

    return decorate


def checkpoint() -> None:
    """Refuse to go on if the work in progress has used up its time or memory."""
    if budget := _OPEN.get():
        budget.check()


def guard() -> None:
    """The work in progress runs a user's rules, so stop it even if it meets no checkpoint."""
    if budget := _OPEN.get():
        budget.guard()


def with_checkpoints(items: Iterable[T]) -> Iterator[T]:
    """The same items, with a checkpoint before each."""
    for item in items:
        checkpoint()
        yield item
