"""What search has learnt about a game. When in doubt, forget.

A *question* is one call, such as `game.winning_moves(9)`, or one click on a board. The searches
within a question share their results. The next question keeps them only if a complete snapshot
shows that the rules are just as they were.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar, copy_context
from functools import lru_cache, partial, wraps
from itertools import repeat
from typing import Any, ParamSpec, TypeVar

from nimlib.budget import guard, limited
from nimlib.games.iterators import StandIns, cached_iterator, holds_an_iterator, used_up
from nimlib.games.old_classes import Reminder
from nimlib.games.origins import is_ours
from nimlib.games.snapshot import Snapshot, changeable_parts, sealed
from nimlib.games.theorems import as_proved

P = ParamSpec("P")
T = TypeVar("T")


@sealed
class Memory:
    """The results for one impartial game, or for one class of partizan positions."""

    def __init__(self, owner: Any = None) -> None:
        self.owner = owner
        self.known: defaultdict[str, dict[Any, Any]] = defaultdict(dict)
        self.rules = _NO_RULES
        self.reminder = Reminder()
        self._parts: list[Any] = []
        """What could change in the positions asked about. They count as part of the rules."""
        self._caches_as_left: dict[Any, Any] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Memory, ()

    def begin(self) -> None:
        """Keep only what is certain to be true still."""
        if self.rules is _NO_RULES or self.rules.changed():
            self._start_again()
        elif not self.rules.complete:
            self.forget()
        for function in self.rules.caches:
            # Someone else has called it, and we don't know what the rules were at the time.
            if function.cache_info() != self._caches_as_left.get(function):
                self._empty(function)

    def end(self) -> list[Any]:
        """Note how the question leaves the caches, and return any that now holds an iterator."""
        spoilt = []
        for function in self.rules.caches:
            before, after = self._caches_as_left.get(function), function.cache_info()
            if before and holds_an_iterator(function, after.misses - before.misses):
                spoilt.append(function)
            self._caches_as_left[function] = after
        return spoilt

    def include(self, positions: Iterable[Any]) -> bool:
        """Start again if these positions hold an object that we haven't watched. Did they?"""
        parts = [part for position in positions for part in changeable_parts(position)]
        if not parts or self.rules.has(parts):
            return False
        self._parts = [*(part for part in self._parts if isinstance(part, type)), *parts]
        self._start_again()
        return True

    def forget(self) -> None:
        self.known, self._caches_as_left = defaultdict(dict), {}
        for function in self.rules.caches:
            self._empty(function)

    def _start_again(self) -> None:
        self.known = defaultdict(dict)  # first, so an interrupt can't leave it with the new rules
        self.rules = Snapshot(self.owner, *self._parts)
        self.forget()

    def _empty(self, function: Any) -> None:
        function.cache_clear()
        self._caches_as_left[function] = function.cache_info()


_NO_RULES = Snapshot()


class _Question:
    def __init__(self, memories: list[Memory]) -> None:
        self.memories = memories
        self.stand_ins: StandIns | None = None
        self.started_again: set[Memory] = set()
        """These hold nothing from an earlier question, so any position is safe with them."""

    @property
    def iterators_read(self) -> list[Any]:
        return self.stand_ins.read if self.stand_ins else []

    def answer(self, work: Callable[[], T]) -> T:
        for memory in self.memories:
            memory.begin()
        _OPEN.set({**_OPEN.get(), **dict.fromkeys(self.memories, self)})
        try:
            self.watch(self.memories)
            return work()
        finally:
            if self.stand_ins:
                self.stand_ins.take_out()
            self._end()

    def _end(self) -> None:
        """Results that may have come from a spent iterator must not be kept."""
        spoilt = [function for memory in self.memories for function in memory.end()]
        if spoilt or self.iterators_read:
            for memory in self.memories:
                memory.forget()
        if spoilt:
            raise cached_iterator(spoilt[0])

    def watch(self, memories: list[Memory]) -> None:
        for memory in memories:
            if memory.rules.may_not_return:
                guard()
        if snapshots := [memory.rules for memory in memories if memory.rules.iterators]:
            self.stand_ins = self.stand_ins or StandIns()
            self.stand_ins.put_in(snapshots)


_OPEN: ContextVar[Mapping[Memory, _Question]] = ContextVar("questions", default={})  # noqa: B039


def ask(game: Any, work: Callable[[], T]) -> T:
    """Do `work` as one question about `game`, or as part of the one that's already open."""
    return _ask(game, work) if _has_rules_to_watch(game) else work()


def _ask(game: Any, work: Callable[[], T], can_repeat: bool = True, warn: bool = False) -> T:
    already = _OPEN.get()
    memories = [memory for memory in _memories(game) if memory not in already]
    if not memories:
        if _memory_of(game).rules.may_not_return:
            guard()  # the question may have begun under another budget
        return work()
    if warn:
        for memory in memories:
            memory.reminder.warn_if_superseded(memory.owner)
    # An answer counts only if no iterator was read on the way to it. Rules that store what they
    # read, in a list of primes, say, have no need to read it again at a second try.
    for _ in range(2 if can_repeat else 1):
        attempt = _Question(memories)
        result = copy_context().run(attempt.answer, work)
        if not (read := attempt.iterators_read):
            return result
    raise used_up(read[0])


def question(
    work: str, recurses: bool = False, on_board: bool = False
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `limited`, for a function that is one question about a game.

    Its first argument is the game; or, with `on_board`, the game's board.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        first_name = function.__code__.co_varnames[0]

        @limited(work, recurses)
        @wraps(function)
        def asking(*args: P.args, **kwargs: P.kwargs) -> T:
            first: Any = args[0] if args else kwargs.get(first_name)
            game = first.game if on_board else first
            if not _has_rules_to_watch(game):
                return function(*args, **kwargs)
            can_repeat = not any(map(hasattr, (*args, *kwargs.values()), repeat("__next__")))
            return _ask(game, partial(function, *args, **kwargs), can_repeat, warn=True)

        return asking

    return decorate


def with_results(
    game: Any, kind: str, positions: Iterable[Any], work: Callable[[dict[Any, Any]], T]
) -> T:
    """Call `work` with the results of this `kind` that can be trusted for these positions."""
    memory = _memory_of(game)
    open_question = _OPEN.get().get(memory)
    if open_question is None:
        return _ask(game, lambda: with_results(game, kind, positions, work))
    if memory not in open_question.started_again and memory.include(positions):
        open_question.started_again.add(memory)
        open_question.watch([memory])
    return work(memory.known[kind])


def _memory_of(game: Any) -> Memory:
    if game._is_a_position:
        kind: type = type(game)
        return _memory_of_class(kind)
    memory: Memory | None = vars(game).get("_memory")
    if memory is None or memory.owner is not game:  # it may have come with a copy of the game
        memory = vars(game)["_memory"] = Memory(game)
    return memory


@lru_cache(maxsize=16)
def _memory_of_class(kind: Any) -> Memory:
    return Memory(kind)


def _memories(game: Any) -> list[Memory]:
    """Its own, and those of the parts if it's a sum."""
    found = [_memory_of(game)]
    for part in getattr(game, "_summands", ()):
        if _has_rules_to_watch(part):
            found += [memory for memory in _memories(part) if memory not in found]
    return found


def _has_rules_to_watch(game: Any) -> bool:
    """Not if they're all nimlib's own, for then a theorem may answer with no need of a snapshot."""
    if not hasattr(kind := type(game), "_is_a_position"):  # it's no game, as the caller will say
        return False
    if is_ours(kind.__module__) and as_proved(game):
        return any(map(_has_rules_to_watch, getattr(game, "_summands", ())))
    return True
