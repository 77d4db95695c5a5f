"""The games, pictures, widgets and exercises behind the nim-course lessons.

Each name is imported on first use, so that a judge never waits for pandas or the widgets.
"""

from importlib import import_module
from typing import Any

__version__ = "0.3.0"


def _read_stub() -> dict[str, str]:
    """Each public name with the module that defines it, as listed in `__init__.pyi`."""
    stub = __spec__.loader.get_data(f"{__path__[0]}/__init__.pyi").decode()
    homes = {}
    for line in stub.splitlines():
        if line.startswith("from "):
            _, module, _, name, *_ = line.split()  # from MODULE import NAME as NAME
            homes[name] = module
    return homes


_HOME = _read_stub()
__all__ = sorted(_HOME)


def __getattr__(name: str) -> Any:
    if name not in _HOME:
        raise AttributeError(f"module 'nimlib' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(_HOME[name]), name)
    return value


def __dir__() -> list[str]:
    return __all__
