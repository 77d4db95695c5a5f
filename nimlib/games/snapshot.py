"""A snapshot of everything that a game's rules can reach, to tell whether they have changed.

`options` may call a helper, which reads a list, and a learner may change any of the three. We
follow every such reference, and note which object each variable and each item is. Comparing by
identity needs no `==`, and tells 1 from 1.0. If the trail leads to something that we can't see
into, such as a file or another library's object, the snapshot is not `complete`.
"""

import builtins
import dis
import gc
import re
import sys
import types
from collections import OrderedDict, defaultdict, deque, namedtuple
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from functools import cache, cached_property, lru_cache, partial
from io import IOBase
from itertools import chain, count, repeat
from numbers import Number
from operator import attrgetter, is_, itemgetter, methodcaller
from typing import Any, TypeVar

from nimlib.games import origins
from nimlib.validation import FrozenList

C = TypeVar("C", bound=type)

_TUPLE_FIELD = type(vars(namedtuple("Row", "field"))["field"])

# These never change, and lead nowhere.
_CONSTANTS: set[type] = {
    *(bool, bytes, complex, float, int, object, range, str, Fraction, re.Pattern),
    *(types.CodeType, types.EllipsisType, types.NoneType, types.NotImplementedType),
    *(types.ClassMethodDescriptorType, types.MethodDescriptorType, types.WrapperDescriptorType),
    *(types.GetSetDescriptorType, types.MemberDescriptorType, _TUPLE_FIELD),
}
# These never change either, but what they hold may.
_HOLDERS: set[type] = {
    *(tuple, frozenset, FrozenList, slice, property, classmethod, staticmethod, partial),
    *(attrgetter, itemgetter, methodcaller, types.GenericAlias, types.UnionType),
    *(types.MappingProxyType, types.MethodType, types.MethodWrapperType),
    *(type({}.keys()), type({}.values()), type({}.items())),
}
# The classes written in C whose objects we know how to read, and so those of their subclasses too.
_READABLE = {
    *(object, int, float, str, bytes, tuple, frozenset, list, set, deque),
    *(dict, defaultdict, OrderedDict, types.SimpleNamespace),
}
# Python's own records in a class or a module, which are no part of any rules.
_BOOKKEEPING = {
    *("__annotate_func__", "__annotations__", "__annotations_cache__", "__builtins__"),
    *("__dataclass_fields__", "__dataclass_params__", "__loader__", "__orig_bases__"),
    *("__parameters__", "__spec__", "__type_params__", "_abc_impl"),
}
_CACHED = type(cache(len))
_MISSING = object()


def sealed(kind: C) -> C:
    """Declare that nothing inside an object of this class can change a game's rules."""
    _CONSTANTS.add(kind)
    return kind


@sealed
class Snapshot:
    """Everything that can be reached from `roots`, as it is at this moment."""

    def __init__(self, *roots: Any) -> None:
        self.complete = True
        """Could we see all of it? If not, the rules may have changed though `changed` says no."""
        self.may_not_return = False
        """Is any of the code not ours? Then it has no checkpoints, and might loop for ever."""
        self.caches: list[Any] = []
        """The functions with @cache."""
        self.iterators: list[Any] = []
        """We can't see into these either, but `games.iterators` finds out if they are read."""
        self.collections: list[Collection[Any]] = []
        self.attributes: list[tuple[Any, str]] = []
        self.variables: list[tuple[dict[str, Any], str]] = []
        self.cells: list[types.CellType] = []
        self.things: dict[int, Any] = {}
        """All that was reached, by id, apart from constants."""
        self._arrays: list[Any] = []
        waiting = list(roots)
        while waiting:
            thing = waiting.pop()
            if id(thing) not in self.things:
                self.things[id(thing)] = thing
                waiting += [part for part in self._look_into(thing) if type(part) not in _CONSTANTS]
        self._owners, self._names = _columns(self.attributes)
        self._namespaces, self._keys = _columns(self.variables)
        self._objects = list(self._read_objects())
        self._sizes_and_arrays = self._read_sizes_and_arrays()

    def changed(self) -> bool:
        """Has anything that we could see been changed since the snapshot was taken?"""
        if self._read_sizes_and_arrays() != self._sizes_and_arrays:
            return True
        return not all(map(is_, self._read_objects(), self._objects))

    def has(self, things: Iterable[Any]) -> bool:
        """Were all of these objects reached?"""
        return all(id(thing) in self.things for thing in things)

    # These two run for every question, so they leave the looping to built-in functions.
    def _read_objects(self) -> Iterator[Any]:
        return chain(
            chain.from_iterable(self.collections),
            map(getattr, self._owners, self._names, repeat(_MISSING)),
            map(dict.get, self._namespaces, self._keys, repeat(_MISSING)),
            gc.get_referents(*self.cells),
        )

    def _read_sizes_and_arrays(self) -> tuple[Any, ...]:
        arrays = [(array.shape, array.dtype, array.tobytes()) for array in self._arrays]
        return list(map(len, self.collections)), len(gc.get_referents(*self.cells)), arrays

    def _look_into(self, thing: Any) -> Iterable[Any]:
        """Watch whatever can change in `thing`, and return what it refers to."""
        kind = type(thing)
        if kind is list or kind is set:
            self.collections.append(thing)
            return thing  # type: ignore[no-any-return]
        if kind is dict:
            return self._watch_items(thing, thing.values())
        if kind in _HOLDERS:
            return gc.get_referents(thing)
        if kind is types.FunctionType:
            return self._function(thing)
        if kind is types.CellType:
            self.cells.append(thing)
            return gc.get_referents(thing)
        if kind is _CACHED:
            if origins.origin_of_module(thing.__module__) == "user":
                self.caches.append(thing)
            return [thing.__wrapped__]
        if kind is cached_property:
            return [thing.func]
        if isinstance(thing, types.BuiltinFunctionType):
            if not isinstance(thing.__self__, types.ModuleType | None):
                return [thing.__self__]  # a method, such as `table.get`
            return () if origins.origin_of_builtin(thing) == "known" else self._mark_incomplete()
        if isinstance(thing, type):
            return self._class(thing)
        if kind is types.ModuleType:
            return self._module(thing)
        if kind.__module__ == "numpy":
            return self._array(thing)
        if isinstance(thing, Iterator) and origins.is_written_in_c(kind):
            if isinstance(thing, IOBase):
                return self._mark_incomplete()
            self.iterators.append(thing)
            # The rules are allowed to step a counter, and we couldn't see that they had.
            return self._mark_incomplete() if kind is count else ()
        return self._instance(thing)

    def _function(self, function: types.FunctionType) -> Iterable[Any]:
        module, cells = function.__globals__.get("__name__"), function.__closure__ or ()
        match origins.origin_of_module(module):
            case "closed":
                return self._mark_incomplete()
            case "known":  # as a decorator, it may hold a function of the user's
                return () if origins.is_ours(module) else cells
        self.may_not_return = True
        names = "__code__", "__defaults__", "__kwdefaults__", "__dict__"
        found = [*cells, *self._watch_attributes(function, names)]
        for instruction, name in _names_used(function.__code__):
            if instruction == "IMPORT_NAME":
                package = name.partition(".")[0]
                modules = [self._watch_variable(sys.modules, each) for each in (name, package)]
                if any(each is _MISSING for each in modules):  # it hasn't been imported yet
                    self._mark_incomplete()
                else:
                    found += modules
            elif (value := self._watch_variable(function.__globals__, name)) is not _MISSING:
                found.append(value)
            else:
                found.append(self._watch_variable(vars(builtins), name))
        return found

    def _class(self, kind: type) -> Iterable[Any]:
        match origins.origin_of_class(kind):
            case "closed":
                return self._mark_incomplete()
            case "known" if not origins.is_ours(kind.__module__) or kind in _CONSTANTS:
                return ()
        bases = self._watch_attributes(kind, ["__bases__"])
        return [type(kind), *bases, *self._watch_namespace(kind)]

    def _module(self, module: types.ModuleType) -> Iterable[Any]:
        origin = origins.origin_of_module(module.__name__)
        if origin == "closed" or module is builtins:
            return self._mark_incomplete()
        members = self._watch_namespace(module)
        if origin == "user":
            return members
        # Of a known module, only data can matter. `copy.dispatch_table` lists other libraries.
        public = (name for name in vars(module) if name[0] != "_" and name != "dispatch_table")
        return [value for value in map(vars(module).get, public) if isinstance(value, Collection)]

    def _array(self, thing: Any) -> Iterable[Any]:
        numpy = sys.modules["numpy"]
        if type(thing) is numpy.ndarray and not thing.dtype.hasobject:
            self._arrays.append(thing)
        elif not isinstance(thing, numpy.number | numpy.bool_):
            self._mark_incomplete()
        return ()

    def _instance(self, thing: Any) -> Iterable[Any]:
        kind = type(thing)
        if origins.origin_of_class(kind) == "closed":
            return self._mark_incomplete()
        if any(origins.is_written_in_c(base) and base not in _READABLE for base in kind.__mro__):
            self._mark_incomplete()
        found = self._watch_attributes(thing, ["__class__", "__dict__", *_slots(kind)])
        if isinstance(thing, dict):  # through its base class, whatever a subclass overrides
            base: Any = OrderedDict if isinstance(thing, OrderedDict) else dict
            found += self._watch_items(base.keys(thing), base.values(thing))
        elif isinstance(thing, tuple | frozenset):
            found += gc.get_referents(thing)
        elif kind is deque:
            found += self._watch_items(thing)
        elif isinstance(thing, list | set | deque):  # a subclass may hide items from a loop
            found += [*gc.get_referents(thing), *self._mark_incomplete()]
        return found

    def _watch_items(self, *collections: Collection[Any]) -> Iterable[Any]:
        self.collections += collections
        return chain(*collections)

    def _watch_namespace(self, owner: Any) -> list[Any]:
        members = vars(owner)
        self._watch_items(members, members.values())
        return [value for name, value in members.items() if name not in _BOOKKEEPING]

    def _watch_attributes(self, owner: Any, names: Collection[str]) -> list[Any]:
        self.attributes += [(owner, name) for name in names]
        return [getattr(owner, name, _MISSING) for name in names]

    def _watch_variable(self, namespace: dict[str, Any], name: str) -> Any:
        self.variables.append((namespace, name))
        return namespace.get(name, _MISSING)

    def _mark_incomplete(self) -> tuple[()]:
        """Note that we've met something we can't see into. It leads nowhere, so return ()."""
        self.complete = False
        self.may_not_return = True
        return ()


def changeable_parts(position: Any) -> list[Any]:
    """The objects and classes in a position that could change. Numbers and tuples have none."""
    if type(position) in _CONSTANTS:
        return []
    found, waiting = {}, [position]
    while waiting:
        thing = waiting.pop()
        kind = type(thing)
        if kind in (tuple, frozenset, FrozenList):
            items = thing
        elif isinstance(thing, tuple) and not hasattr(thing, "__dict__"):  # a named tuple
            found[id(kind)] = kind
            items = thing
        elif _is_frozen(kind):
            slots = (getattr(thing, name, None) for name in _slots(kind))
            found[id(kind)] = kind
            items = [*getattr(thing, "__dict__", {}).values(), *slots]
        elif kind.__module__ == "numpy" and isinstance(thing, Number):
            continue
        else:
            found[id(thing)] = thing
            continue
        if not _CONSTANTS.issuperset(map(type, items)):
            waiting += [item for item in items if type(item) not in _CONSTANTS]
    return list(found.values())


def _is_frozen(kind: type) -> bool:
    """Is it a frozen dataclass, or one of our classes that says that it's like one?"""
    dataclass = vars(kind).get("__dataclass_params__")
    return dataclass.frozen if dataclass else getattr(kind, "_never_changes", False) is True


def _slots(kind: type) -> list[str]:
    """The attributes that its objects keep outside `__dict__`."""
    members = (member for base in kind.__mro__ for member in vars(base).items())
    return [name for name, value in members if type(value) is types.MemberDescriptorType]


def _columns(pairs: list[tuple[Any, str]]) -> tuple[list[Any], list[str]]:
    return [first for first, _ in pairs], [second for _, second in pairs]


@lru_cache(maxsize=1024)
def _names_used(code: types.CodeType) -> list[tuple[str, str]]:
    """The global variables that this code reads and the modules that it imports, by instruction."""
    wanted = "LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS", "IMPORT_NAME"
    names = [(i.opname, i.argval) for i in dis.get_instructions(code) if i.opname in wanted]
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            names += _names_used(constant)
    return list(dict.fromkeys(names))
