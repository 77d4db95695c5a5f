"""A snapshot of a game's rules, to notice when they change.

`options` may call a helper, which reads a list, and a learner may change any of the three.
"""

import dis
import gc
import sys
from collections import deque
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import count, cycle, repeat
from operator import attrgetter
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

Reader = Callable[[], list[Any]]

_MOST = 1000  # objects that are followed, and items of a collection that are compared
_PLAIN = int, float, str, bytes, range, CodeType, type(None)
_COLLECTIONS = list, set, deque, tuple, frozenset, dict
_WRAPPERS = MethodType, partial, property, staticmethod, classmethod, SimpleNamespace
_CODE = attrgetter("__code__", "__defaults__", "__kwdefaults__")
_ONCE = "which can be read only once, so moves would go missing"


class Snapshot:
    def __init__(self, root: Any) -> None:
        found = [getattr(root, "__dict__", None), root, type(root)]
        seen: set[int] = set()
        self._things: list[Any] = []
        self._readers: list[Reader] = []
        self._readings: list[list[Any]] = []
        for thing in found:
            if not isinstance(thing, _PLAIN) and id(thing) not in seen and len(seen) <= _MOST:
                seen.add(id(thing))
                if read := _reader(thing):
                    self._things.append(thing)
                    self._readers.append(read)
                    self._readings.append(read())
                    found += self._readings[-1]
        self.caches = [thing for thing in self._things if hasattr(type(thing), "cache_clear")]
        stepped = any("next" in code.co_names for code in found if isinstance(code, CodeType))
        self._spent = [] if stepped else list(filter(_runs_out, found))

    def changed(self) -> bool:
        try:
            return [read() for read in self._readers] != self._readings
        except (ValueError, TypeError):  # a new numpy array does not say if it equals the old one
            return True

    def excuse(self) -> None:
        """Stop watching what has changed. Call it when only the rules themselves have run."""
        for index, (thing, read, old) in enumerate(
            zip(self._things, self._readers, self._readings)
        ):
            new = read()
            if len(new) == len(old):  # perhaps with a counter in it
                own = {i for i, (a, b) in enumerate(zip(old, new)) if _differ(a, b)}
                if own:
                    self._readers[index] = partial(_without, read, own)
            elif index and isinstance(thing, _COLLECTIONS):  # a log, or a table of its own
                self._readers[index] = list
            self._readings[index] = self._readers[index]()

    def refuse_iterators(self) -> None:
        """Moves that are kept in an iterator vanish once they are read, with no error."""
        if self._spent:
            raise ValueError(
                f"The rules keep a {type(self._spent[0]).__name__} in a variable, {_ONCE}. "
                "Put list(...) round it where it is made."
            )
        for function in self.caches:
            kept = gc.get_referents(function)
            kept += [next(iter(store.values()), None) for store in kept if isinstance(store, dict)]
            if any(map(_runs_out, kept)):
                raise ValueError(
                    f"@cache on {function.__name__} keeps a generator, {_ONCE}. "
                    "Remove @cache, or return a list."
                )


def _differ(a: Any, b: Any) -> bool:
    return a != b if isinstance(a, _PLAIN) and isinstance(b, _PLAIN) else a is not b


def _without(read: Reader, skipped: set[int]) -> list[Any]:
    return [value for index, value in enumerate(read()) if index not in skipped]


def _runs_out(thing: Any) -> bool:
    ours = type(thing).__module__ in ("builtins", "itertools")
    return ours and isinstance(thing, Iterator) and not isinstance(thing, count | cycle | repeat)


def _reader(thing: Any) -> Reader | None:
    """How to list what `thing` refers to. The code of a library is taken as fixed."""
    kind = type(thing)
    if isinstance(thing, _COLLECTIONS):
        if len(thing) > _MOST:
            return lambda: [len(thing)]
        return (lambda: [*thing, *thing.values()]) if isinstance(thing, dict) else lambda: [*thing]
    if isinstance(thing, FunctionType):
        look_up, names = thing.__globals__.get, _global_names(thing.__code__)
        cells = thing.__closure__ or ()
        if _in_library(look_up("__name__")):
            return None
        return lambda: [*_CODE(thing), *map(look_up, names), *gc.get_referents(*cells)]
    if isinstance(thing, type):
        return None if _is_theirs(thing) else lambda: [*vars(thing).values(), *thing.__bases__]
    if isinstance(thing, ModuleType):
        names = [name for name in vars(thing) if not name.startswith("__")]
        return None if _in_library(thing.__name__) else lambda: [*map(vars(thing).get, names)]
    if hasattr(kind, "cache_clear"):
        return lambda: [getattr(thing, "__wrapped__", None)]
    if hasattr(kind, "__array_interface__"):
        return lambda: [thing.tobytes() if thing.size <= _MOST else thing.size]
    if isinstance(thing, _WRAPPERS) or hasattr(kind, "options") or not _is_theirs(kind):
        return partial(gc.get_referents, thing)
    return (lambda: [thing.value]) if hasattr(kind, "value") else None  # such as a slider


def _is_theirs(kind: type) -> bool:
    """A class made by `exec` or `type` claims a module that does not have it."""
    built_in = not kind.__flags__ & 1 << 9
    listed = getattr(sys.modules.get(kind.__module__), kind.__name__, None) is kind
    return built_in or _in_library(kind.__module__) and (listed or kind.__module__[0] == "_")


@lru_cache(maxsize=1024)
def _in_library(module: Any) -> bool:
    installed = "-packages" in str(getattr(sys.modules.get(module), "__file__", ""))
    standard = str(module).partition(".")[0] in {"nimlib", *sys.stdlib_module_names}
    return module != "__main__" and (installed or standard)


@lru_cache(maxsize=1024)
def _global_names(code: CodeType) -> list[str]:
    names = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return [*dict.fromkeys(names), *(name for part in inner for name in _global_names(part))]
