"""Where a piece of code comes from, which tells a snapshot how far to trust it.

- "user": the user's own code. It may change, so we look inside it.
- "known": a module such as `math`, whose functions depend only on their arguments.
- "closed": anything else. We can't tell what it depends on.
"""

import sys
from functools import lru_cache
from typing import Any, Literal

Origin = Literal["user", "known", "closed"]

# Modules such as `random`, `time` and `os` are left out, because their results can vary.
_KNOWN = {
    *("abc", "bisect", "builtins", "cmath", "collections", "copy", "dataclasses", "enum"),
    *("fractions", "functools", "heapq", "itertools", "math", "nimlib", "numbers", "operator"),
    *("re", "reprlib", "string", "types", "typing"),
}
_LOOK_OUTSIDE = {"__import__", "breakpoint", "eval", "exec", "globals", "input", "open"}
_WRITTEN_IN_C = 1 << 8  # a flag of a class: its attributes cannot be set


@lru_cache(maxsize=1024)
def origin_of_module(name: Any) -> Origin:
    package = str(name).partition(".")[0]
    if package.removeprefix("_") in _KNOWN:  # `_operator` is the C half of `operator`
        return "known"
    installed = "-packages" in str(getattr(sys.modules.get(name), "__file__", ""))
    if package != "__main__" and (installed or package in sys.stdlib_module_names):
        return "closed"
    return "user"


def origin_of_builtin(function: Any) -> Origin:
    """For a function that is written in C, such as `len` or `math.isqrt`."""
    known = origin_of_module(function.__module__) == "known"
    return "known" if known and function.__name__ not in _LOOK_OUTSIDE else "closed"


def origin_of_class(kind: type) -> Origin:
    origin = origin_of_module(kind.__module__)
    if is_written_in_c(kind):
        return "known" if origin == "known" else "closed"
    # A class made by `exec` or `type` may claim to be in `builtins` or `abc`.
    listed = getattr(sys.modules.get(kind.__module__), kind.__name__, None) is kind
    return "user" if origin == "known" and not listed else origin


def is_written_in_c(kind: type) -> bool:
    return bool(kind.__flags__ & _WRITTEN_IN_C)


def is_ours(module: Any) -> bool:
    """Is this the name of one of nimlib's own modules?"""
    return str(module).startswith("nimlib.")
