"""What search has learnt about a game. It must not outlive the rules that it came from.

`options` may call a helper, which reads a list, and a learner may change any of the three. So the
memory is dropped when a snapshot of them differs, and after each notebook cell for good measure.
"""

import dis
import gc
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType, GeneratorType, ModuleType
from typing import Any

_MOST = 1000  # objects that are followed, and items of a collection that are compared
_PLAIN = int, float, str, bytes, range, type(None)
_LAZY = map, filter, zip, GeneratorType
_LIBRARIES = {"nimlib", "numpy", "pandas", "IPython", *sys.stdlib_module_names}
_ONCE = "which can be read only once, so moves would go missing"


class Memory:
    owner: Any = None
    cell: Any = None
    rules: "Rules | None" = None
    known: defaultdict[str, dict[Any, Any]]

    @staticmethod
    def of(game: Any) -> "Memory":
        """The game's memory, emptied first if it may be out of date."""
        memory: Memory = vars(game).get("_memory") or Memory()
        if memory.owner is not game:  # it is new, or it came with a copy of the game
            memory = vars(game)["_memory"] = Memory()
        shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
        cell = shell and shell.last_execution_result
        changed = memory.rules is None or memory.rules.changed()
        if changed or cell is not memory.cell:
            for function in memory.rules.caches if changed and memory.rules else ():
                function.cache_clear()
            memory.rules, memory.known = Rules(game), defaultdict(dict)
            memory.owner, memory.cell = game, cell
            if notice := superseded(game):
                warnings.warn(notice, stacklevel=4)
        return memory

    def settle(self) -> None:
        """After a search: what the rules did to their own counters and tables is no change."""
        if self.rules is None or self.rules.changed():
            self.rules = Rules(self.owner)
        try:
            self.rules.refuse_iterators()
        except ValueError:
            self.known.clear()
            raise

    def __reduce__(self) -> tuple[Any, ...]:
        return Memory, ()


def superseded(game: Any) -> str:
    """Python leaves an object with its old class when the class is defined again. Say so."""
    kind = type(game)
    latest = getattr(sys.modules.get(kind.__module__), kind.__qualname__, kind)
    if latest is kind or not isinstance(latest, type):
        return ""
    with suppress(ValueError):  # from a numpy array
        old, new = ([getattr(m, "__code__", m) for m in _members(k)] for k in (kind, latest))
        if old == new and kind.__bases__ == latest.__bases__:
            return ""
    return (
        f"The class {kind.__name__} has been changed, and this game was made from the old one. "
        f"For the new rules, run the line with {kind.__name__}(...) again, and then this cell."
    )


class Rules:
    """A snapshot of the functions and values that can be reached from a game."""

    def __init__(self, game: Any) -> None:
        self._collections: list[Any] = []
        self._others: list[Any] = []
        found: list[Any] = [vars(game), type(game)]
        seen = {id(game)}
        for thing in found:
            if isinstance(thing, _PLAIN) or id(thing) in seen or len(seen) > _MOST:
                continue
            seen.add(id(thing))
            if type(thing) in (list, dict, set) and len(thing) <= _MOST:
                self._collections.append(thing)
                found += thing.values() if isinstance(thing, dict) else thing
            elif parts := _parts(thing):
                self._others += [] if isinstance(thing, tuple | frozenset) else [thing]
                found += parts
        self._copies = [thing.copy() for thing in self._collections]
        self._parts = list(map(_parts, self._others))
        self.caches = [thing for thing in self._others if hasattr(type(thing), "cache_clear")]
        stepped = any("next" in code.co_names for code in found if isinstance(code, CodeType))
        self._lazy = [] if stepped else [thing for thing in found if isinstance(thing, _LAZY)]

    def changed(self) -> bool:
        try:
            return self._collections != self._copies or [*map(_parts, self._others)] != self._parts
        except (ValueError, TypeError):  # a new numpy array does not say if it equals the old one
            return True

    def refuse_iterators(self) -> None:
        """Moves that are kept in an iterator vanish once they are read, with no error."""
        if self._lazy:
            raise ValueError(
                f"The rules keep a {type(self._lazy[0]).__name__} in a variable, {_ONCE}. "
                "Put list(...) round it where it is made."
            )
        for function in self.caches:
            kept = gc.get_referents(function)
            kept += [next(iter(store.values()), None) for store in kept if isinstance(store, dict)]
            if any(isinstance(value, Iterator) for value in kept):
                raise ValueError(
                    f"@cache on {function.__name__} keeps a generator, {_ONCE}. "
                    "Remove @cache, or return a list."
                )


def _parts(thing: Any) -> list[Any]:
    """What `thing` refers to now. The code of Python and of nimlib is taken as fixed."""
    if isinstance(thing, FunctionType):
        if _in_library(thing.__globals__.get("__name__")):
            return []
        named = map(thing.__globals__.get, _global_names(thing.__code__))
        enclosed = gc.get_referents(*thing.__closure__ or ())
        return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, *named, *enclosed]
    if isinstance(thing, type):
        home = vars(sys.modules[thing.__module__]) if _in_library(thing.__module__) else {}
        return [] if home.get(thing.__name__) is thing else [*_members(thing), *thing.__bases__]
    if isinstance(thing, ModuleType):
        return [] if _in_library(thing.__name__) else _members(thing)
    if hasattr(type(thing), "cache_clear"):
        return [getattr(thing, "__wrapped__", None)]
    if hasattr(type(thing), "__array_interface__"):
        return [thing.tobytes() if thing.size <= _MOST else thing.shape]
    if isinstance(thing, list | dict | set | tuple | frozenset) and len(thing) > _MOST:
        return [len(thing)]
    return [] if isinstance(thing, Memory) else gc.get_referents(thing)


def _members(owner: Any) -> list[Any]:
    """Less those that Python keeps for itself, such as `__doc__`."""
    named = vars(owner).items()
    return [
        v for name, v in named if type(v) is FunctionType or not name.startswith(("__", "_abc"))
    ]


@lru_cache(maxsize=1024)
def _in_library(module: Any) -> bool:
    return module in sys.modules and module.partition(".")[0] in _LIBRARIES


@lru_cache(maxsize=1024)
def _global_names(code: CodeType) -> list[str]:
    names = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [*dict.fromkeys(names), *(name for part in inner for name in _global_names(part))]
