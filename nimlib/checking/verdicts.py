"""In a notebook, each check leaves its verdict as data, in the metadata of an output.

A result that is displayed takes the verdicts with it. Any that are left when the cell ends, as
after `print(result)` or `assert result`, go in an output that shows nothing.
"""

import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

WORK = "nim-work"
"""The key for a learner's verdicts and choices, in the metadata of an output or a cell."""

TOO_SLOW = "too slow"
"""In place of "wrong", for an answer that ran out of time. It may pass on a less busy day."""

_unsent: dict[str, dict[str, Any]] = {}
_collectors: list[list[dict[str, str]]] = []


def checksum(code: str) -> int:
    """Tells whether an answer has changed, apart from blank lines and lines of comment.

    It is stored in place of the code, or a teacher who tried a model answer and then deleted it
    would hand it out in the metadata. The extension's work.js computes the same number.
    """
    lines = (line.rstrip(" \t\r") for line in code.split("\n"))
    kept = [line for line in lines if line and not line.lstrip(" \t").startswith("#")]
    return zlib.crc32("\n".join(kept).encode(errors="replace"))


def note_verdict(name: str, status: str) -> None:
    """Note a verdict on the code of the running cell, for a notebook or `collecting_verdicts`."""
    if status == "unattempted":
        return
    for collected in _collectors:
        collected.append({"name": name, "status": status})
    if (shell := _notebook_shell()) is None:
        return
    code = shell.kernel.get_parent().get("content", {}).get("code")
    if code is None:  # a widget's callback is running, and no cell
        return
    _unsent[name] = {"name": name, "status": status, "checksum": checksum(code)}
    if _send_the_rest not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _send_the_rest)


@contextmanager
def collecting_verdicts() -> Iterator[list[dict[str, str]]]:
    """Gives a list of the verdicts on the code inside, for a web page, which has no outputs."""
    _collectors.append([])
    try:
        yield _collectors[-1]
    finally:
        _collectors.pop()


def take_verdicts() -> dict[str, Any]:
    """The metadata for an output, with the verdicts that no output has had yet."""
    verdicts = list(_unsent.values())
    _unsent.clear()
    return {WORK: {"verdicts": verdicts}} if verdicts else {}


def _send_the_rest(_: object) -> None:
    if metadata := take_verdicts():
        _notebook_shell().display_pub.publish({}, metadata)


def _notebook_shell() -> Any:
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    return shell if hasattr(shell, "kernel") else None
