"""What Pyodide can do in place of threads and psutil."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from typing import Any

IN_BROWSER = sys.platform == "emscripten"
TICK = 0.05  # seconds

# Running Python keeps reading item 0 of Pyodide's interrupt buffer, for the number of a signal.
# With no special headers no other thread can write there, so this one reads the clock instead.
_CLOCK = """(signal, gap) => ({
    due: 0,
    get 0() { return Date.now() < this.due ? 0 : (this.due = Date.now() + gap, signal) },
    set 0(_) {},
})"""
_listeners: list[Callable[[], None]] = []


@contextmanager
def ticking(listener: Callable[[], None]) -> Iterator[None]:
    """Interrupt the code inside at every `TICK` to call `listener`, unless an inner one listens."""
    _start_clock()
    depth = len(_listeners)
    try:
        _listeners.append(listener)
        yield
    finally:
        del _listeners[depth:]


@cache
def _start_clock() -> None:
    import signal

    busy = False

    def tick(*_: Any) -> None:
        nonlocal busy
        if _listeners and not busy:
            try:
                busy = True
                _listeners[-1]()
            finally:
                busy = False

    signal.signal(signal.SIGALRM, tick)
    clock = import_module("pyodide.code").run_js(_CLOCK)(int(signal.SIGALRM), TICK * 1000)
    import_module("pyodide_js").setInterruptBuffer(clock)


def bytes_in_use() -> int:
    """The allocator's own count. The size of the heap would not do, because it never shrinks."""
    return int(_mallinfo()().uordblks)


@cache
def _mallinfo() -> Any:
    import ctypes

    names = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"

    class Counts(ctypes.Structure):
        _fields_ = [(name, ctypes.c_size_t) for name in names.split()]

    function = ctypes.CDLL(None).mallinfo
    function.restype = Counts
    return function
