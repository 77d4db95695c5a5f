"""Moves that are kept in an iterator vanish once they've been read, and Python gives no error.

An iterator that the rules can reach but never read does no harm, and nothing in the iterator itself
tells the two cases apart. So for the length of a question, the variable that holds it holds a
stand-in, which passes on every item and notes that it was read.
"""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import count, islice
from operator import setitem
from types import ModuleType
from typing import Any, Self

from nimlib.games.snapshot import Snapshot, sealed

Place = tuple[Any, Callable[[Any], Any], Callable[[], Any]]
"""A value, with a function that replaces it and one that reads what is there now."""

_ONCE = "which can be read only once, so moves would go missing"


class StandIns:
    """Swaps the rules' iterators for stand-ins during one question, and then swaps them back."""

    def __init__(self) -> None:
        self.read: list[Any] = []
        """The iterators that the rules have read."""
        self._undo = ExitStack()

    def put_in(self, snapshots: Iterable[Snapshot]) -> None:
        snapshots = [snapshot for snapshot in snapshots if snapshot.iterators]
        wanted = {id(each): each for snapshot in snapshots for each in snapshot.iterators}
        replaced: set[int] = set()

        def with_stand_ins(value: Any) -> Any:
            if id(value) in wanted:
                replaced.add(id(value))
                return _StandIn(value, self.read)
            if isinstance(value, tuple):
                items = list(map(with_stand_ins, value))
                if any(new is not old for new, old in zip(items, value)):
                    return tuple.__new__(type(value), items)
            return value

        for snapshot in snapshots:
            for value, put, get in list(_places(snapshot)):
                if (new := with_stand_ins(value)) is not value:
                    self._undo.callback(_put_back, value, new, put, get)
                    put(new)
        if unwatched := wanted.keys() - replaced:  # in a set, say, where nothing can stand in
            raise used_up_error(wanted[unwatched.pop()])

    def take_out(self) -> None:
        self._undo.close()


@sealed
class _StandIn:
    """Behaves like the iterator, but records in `read` that it has been used."""

    def __init__(self, iterator: Any, read: list[Any]) -> None:
        self._iterator, self._read = iterator, read

    def __iter__(self) -> Self:
        self._read[:] = [self._iterator]
        return self

    def __next__(self) -> Any:
        if not isinstance(self._iterator, count):  # `next(counter)` only counts the calls
            self._read[:] = [self._iterator]
        return next(self._iterator)

    def __getattr__(self, name: str) -> Any:
        if name == "send":
            self._read[:] = [self._iterator]
        return getattr(self._iterator, name)


def _places(snapshot: Snapshot) -> Iterator[Place]:
    """Each variable, attribute and item of the rules that could be given a new value."""
    items: list[tuple[Any, Any]] = [*snapshot.variables]
    attributes = [*snapshot.attributes, *((cell, "cell_contents") for cell in snapshot.cells)]
    for thing in snapshot.things.values():
        if isinstance(thing, dict):
            items += [(thing, key) for key in thing]
        elif isinstance(thing, list):
            items += [(thing, index) for index in range(len(thing))]
        elif isinstance(thing, type):
            attributes += [(thing, name) for name in vars(thing)]
        elif isinstance(thing, ModuleType):
            items += [(vars(thing), name) for name in vars(thing)]
    for holder, key in items:
        get = partial(_item, holder, key)
        yield get(), partial(setitem, holder, key), get
    for owner, name in attributes:
        get = partial(_attribute, owner, name)
        put = setattr if isinstance(owner, type) else object.__setattr__  # it may be frozen
        yield get(), partial(put, owner, name), get


def _item(holder: Any, key: Any) -> Any:
    if isinstance(holder, dict):
        return dict.get(holder, key)
    return holder[key] if key < len(holder) else None


def _attribute(owner: Any, name: str) -> Any:
    if isinstance(owner, type):
        return vars(owner).get(name)
    try:
        return getattr(owner, name, None)
    except ValueError:  # a cell with nothing in it yet
        return None


def _put_back(value: Any, stand_in: Any, put: Callable[[Any], Any], get: Callable[[], Any]) -> None:
    if get() is stand_in:  # or else the rules have put something new there
        put(value)


def used_up_error(iterator: Any) -> ValueError:
    return ValueError(
        f"The rules keep a {type(iterator).__name__} in a variable, {_ONCE}. "
        "Put list(...) round it where it is made."
    )


def holds_an_iterator(function: Any, new: int) -> bool:
    """Is there an iterator among the latest `new` results that this @cache function has stored?"""
    if not new:
        return False
    results = gc.get_referents(function)
    for table in [table for table in results if isinstance(table, dict)]:
        results += islice(reversed(table.values()), abs(new))
    return any(isinstance(result, Iterator) for result in results)


def cached_iterator_error(function: Any) -> ValueError:
    return ValueError(
        f"@cache on {function.__name__} keeps a generator, {_ONCE}. "
        "Remove @cache, or return a list."
    )
