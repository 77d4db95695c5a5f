"""In a notebook, each check leaves its verdict as data, in the metadata of an output.

A result that is displayed takes the verdicts with it. Any that are left when the cell ends, as
after `print(result)` or `assert result`, go in an output that shows nothing.
"""

import sys
from typing import Any

from nimlib.classroom.lesson import WORK, checksum

_unsent: dict[str, dict[str, Any]] = {}


def note_verdict(name: str, status: str) -> None:
    """Note a verdict on the code of the running cell. Outside a notebook, this does nothing."""
    shell = _notebook_shell()
    if shell is None or status == "unattempted":
        return
    code = shell.kernel.get_parent().get("content", {}).get("code")
    if code is None:  # a widget's callback is running, and no cell
        return
    _unsent[name] = {"name": name, "status": status, "checksum": checksum(code)}
    if _send_the_rest not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _send_the_rest)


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
