"""The time, memory and disk space that a hand-in may use, and how they are measured."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from time import monotonic

import psutil

MEMORY_MEGABYTES = 2000
DISK_MEGABYTES = 200
MOST_FILES = 2000

_WINDOW = 0.5  # seconds; a processor's clock is too coarse to judge a shorter stretch
_IDLE = 0.05  # a process that uses less of a core than this is waiting, not working


class Stopwatch:
    """Seconds that a process has spent working or sleeping, but not queueing for a busy core."""

    def __init__(self, processor_time: Callable[[], float]) -> None:
        self._processor_time = processor_time
        self._last = 0.0, monotonic(), processor_time()  # one value, since threads share it

    def read(self) -> float:
        """To tell work from sleep, it has to be read at least once or twice a second."""
        total, then, used_then = self._last
        now, used = monotonic(), self._processor_time()
        passed, worked = now - then, max(0.0, used - used_then)
        if passed < _WINDOW:
            return total + worked
        total += worked if worked > _IDLE * passed else passed
        self._last = total, now, used
        return total


def excess(processes: Iterable[psutil.Process], folder: str, megabytes: float) -> str | None:
    """What a hand-in has too much of, if anything, in words that follow "Cell 3"."""
    memory = 0
    for process in processes:
        with suppress(psutil.Error):  # it has just ended
            memory += process.memory_info().rss
    if memory > megabytes * 1e6:
        return f"used more than {megabytes:,} MB of memory"
    size = entries = 0
    waiting = [folder]
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as listed:  # files come and go
            for entry in listed:
                entries += 1
                size += os.lstat(entry).st_size  # on Windows, the entry's own may be out of date
                if entries > MOST_FILES:
                    return f"made more than {MOST_FILES:,} files"
                if size >= DISK_MEGABYTES * 1e6:
                    return f"wrote more than {DISK_MEGABYTES:,} MB of files"
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
    return None
