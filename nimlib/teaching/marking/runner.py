"""The process that runs one handed-in notebook, for `nimlib.teaching.marking.rerunning`.

The cells run in IPython, as they do in Jupyter, but with no kernel round it. So there are no
sockets to allow, and nothing that a cell prints or displays is kept or sent anywhere.
"""

import asyncio
import json
import os
import platform
import re
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from types import CodeType
from typing import Any

import psutil
from IPython.core.error import UsageError
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from IPython.utils.text import SList
from traitlets.config import Config

import nimlib
from nimlib import budget
from nimlib.checking import recording, running
from nimlib.study.cells import checks, source
from nimlib.study.lesson import read
from nimlib.teaching.marking import allowance, hand_ins
from nimlib.teaching.marking.guarding import Guard, Refused
from nimlib.teaching.marking.losses import Losses
from nimlib.teaching.marking.rerunning import ERROR, OUT_OF_TIME
from nimlib.teaching.marking.surroundings import PACKAGE, WORK, libraries
from nimlib.views.figure import Figure

LEEWAY = 2
"""An answer gets this many times as long as in a notebook, so that a narrow pass passes again."""
_MOST_DEEDS = 3  # that are reported for one cell
_INSTALLERS = "pip", "uv", "conda", "mamba", "micromamba"  # IPython's magics
_WRAPPER = re.compile(r"\A\s*%%(time|capture)[ \t\r]*\n")  # it would hide the statements within
_FROM_OUTSIDE = ImportError | OSError | EOFError | UsageError
"""Errors that may come from what the student's computer has and marking lacks."""


class _Shell(InteractiveShell):
    """It shows nothing, and lets a `Replay` decide about each statement and shell command."""

    replay: "Replay"
    _in_statement = False

    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> bool:
        """IPython calls this for each statement of a cell, until it returns True."""
        run: Any = super().run_code
        if self._in_statement:  # a magic is running some code of its own
            return bool(await run(code_obj, result, async_=async_))
        if not self.replay.statement_begins(code_obj):
            return False
        self._in_statement, outcome = True, ExecutionResult(None)  # type: ignore[no-untyped-call]
        try:
            await run(code_obj, outcome, async_=async_)
        finally:
            self._in_statement = False
        return not self.replay.statement_ended(code_obj, outcome.error_in_exec)

    def skip_command(self, cmd: str, *_: Any, **__: Any) -> SList:
        """Stands in for `!command`."""
        self.replay.note(f"run {cmd.strip()}")
        return SList()

    def _do_nothing(self, *_: Any, **__: Any) -> None:
        pass

    showtraceback = showsyntaxerror = enable_gui = ask_exit = _do_nothing

    def _tee(self, channel: str) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()  # IPython 9 would keep everything that is printed


class Replay:
    """Runs the cells, listens to the checker, and reports both to the marker."""

    def __init__(self, job: dict[str, Any], tell: Callable[..., None]) -> None:
        self._job, self._tell, self._scratch = job, tell, os.getcwd()
        self._shell = _new_shell(self)
        self._losses = Losses(self._shell.user_ns)
        self._guard = Guard(self._scratch, [*libraries(), str(PACKAGE)], self.note)
        self._process = psutil.Process()
        self._cell = self._statement = 0
        self._deeds: set[str] = set()
        self._checked: set[str] = set()
        self._unchecked: str | None = None
        """After trouble in this cell, the status of an exercise that it then fails to check."""
        self._lacking: str | None = None
        """Why the present statement lacks something, if it does."""
        self._answer_was_hindered = False
        self._next_sign = 0.0

    def run(self) -> None:
        if (cells := self._read()) is None:
            self._tell("trouble", "cannot be read as a notebook")
            return
        os.chdir(WORK)
        self._fetch_files("\n".join(code for code, _ in cells.values()))
        _time_fairly()
        recording.listeners.append(self)
        if not self._job["trusted"]:
            self._shut_in()
        Thread(target=_end_with, args=[self._job["marker"]], daemon=True).start()
        # As in a kernel, a file beside the notebook cannot hide one of Python's own modules.
        standard = os.path.dirname(os.__file__)
        sys.path[:] = dict.fromkeys([standard, os.getcwd(), *sys.path])
        for number, (code, exercises) in cells.items():
            self._run_cell(number, code, exercises)

    def _read(self) -> dict[int, tuple[str, list[str]]] | None:
        """The code of each cell that has any, and the exercises that it checks."""
        if (lesson := read(Path(self._job["notebook"]))) is None:
            return None
        numbers = {e.name: e.number for e in lesson.exercises() if e.number != "?"}
        cells = {}
        for number, cell in enumerate(lesson.cells, 1):
            if cell["cell_type"] == "code" and source(cell).strip():
                cells[number] = source(cell), checks(cell)
                for name in checks(cell):
                    self._tell("exercise", number, name, numbers.get(name, ""))
        return cells

    def _fetch_files(self, code: str) -> None:
        offered = {name: Path(path) for name, path in self._job.pop("offered").items()}
        room = hand_ins.COPIED_MEGABYTES * 1e6
        for path in hand_ins.named_in(code, offered):
            try:
                if (size := path.stat().st_size) > room:
                    self._tell("trouble", f"was not given {path.name}, which is too large")
                    continue
                shutil.copyfile(path, path.name)
            except OSError:
                self._tell("trouble", f"was not given {path.name}, which cannot be read")
            else:
                room -= size
                self._tell("given", path.name)

    def _shut_in(self) -> None:
        sys.path[:] = libraries()
        shell: Any = self._shell
        shell.system = shell.getoutput = shell.skip_command
        for name in _INSTALLERS:
            shell.register_magic_function(partial(self._skip_magic, name), "line", name)
        shell.user_ns.pop("open", None)  # IPython's own would bypass the guard's stand-in files
        shell.loop_runner(asyncio.sleep(0))  # `await` needs a loop, and making one needs sockets
        platform.processor()  # libraries ask for this, and the first time it runs a program
        # The course map would look at the course's own folder, and nobody will see it.
        vars(nimlib)["progress"] = lambda *_, **__: Figure("", "")
        self._guard.begin()

    def _skip_magic(self, name: str, line: str) -> None:
        self.note(f"run %{name} {line}".strip())

    def _run_cell(self, number: int, code: str, exercises: list[str]) -> None:
        self._cell, self._statement, self._unchecked = number, 0, None
        self._deeds, self._checked = set(), set()
        self._tell("cell", number)
        result = self._shell.run_cell(_WRAPPER.sub("", code), store_history=True)  # type: ignore[no-untyped-call]
        if result.error_before_exec:
            self._unchecked = ERROR
            self._tell_of(result.error_before_exec)
        for name in exercises:
            if self._unchecked and name not in self._checked:
                self._tell("verdict", name, self._unchecked)

    def statement_begins(self, code: CodeType) -> bool:
        """Should it be run?"""
        self._statement += 1
        for cell, first, last, status in self._job["left_out"]:
            if cell == self._cell and first <= self._statement <= last:
                self._losses.lose(code, status)
                self._unchecked = status
                return False
        self._tell("statement", self._statement)
        self._lacking = self._losses.cause_for(code)
        return True

    def statement_ended(self, code: CodeType, error: BaseException | None) -> bool:
        """Should the cell go on? It does after an error that may be due to marking itself."""
        if words := allowance.excess([self._process], self._scratch, self._job["megabytes"]):
            self._tell("stop", words)  # or else the marker might notice during a later statement
            os._exit(0)
        if error is None:
            self._losses.ran(code)
            return True
        self._tell_of(error)
        self._unchecked = self._lacking or self._unchecked or ERROR
        if self._lacking or self._deeds or isinstance(error, _FROM_OUTSIDE):
            self._losses.lose(code, self._lacking or ERROR)
            return True
        return False

    def _tell_of(self, error: BaseException) -> None:
        if not isinstance(error, Refused):
            self._tell("trouble", _in_words(error))

    def note(self, deed: str) -> None:
        if deed not in self._deeds and len(self._deeds) < _MOST_DEEDS:
            self._deeds.add(deed)
            self._tell("refused", deed)

    def check_began(self, name: str, seconds: float) -> None:
        self._tell("check", name, float(seconds * LEEWAY))

    def call_began(self) -> None:
        if time.monotonic() > self._next_sign:
            self._next_sign = time.monotonic() + 0.1
            self._tell("call")

    def answer_raised(self, error: BaseException) -> None:
        if isinstance(error, _FROM_OUTSIDE):
            self._answer_was_hindered = True
            self._tell_of(error)

    def check_ended(self, name: str, status: str, out_of_time: bool) -> None:
        if out_of_time:
            status = OUT_OF_TIME
        elif status in ("wrong", "unattempted") and self._lacking:
            status = self._lacking
        elif self._answer_was_hindered:
            status = ERROR
        self._answer_was_hindered = False
        self._checked.add(name)
        self._tell("verdict", name, status)


def _new_shell(replay: Replay) -> _Shell:
    shell = _Shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.replay = replay
    formatter: Any = shell.display_formatter
    formatter.format = lambda *_, **__: ({}, {})
    return shell


def _time_fairly() -> None:
    """Give nimlib's time limits a clock that does not depend on how busy the machine is."""
    stopwatch = allowance.Stopwatch(time.process_time)
    vars(budget)["monotonic"] = lambda: stopwatch.read() / LEEWAY
    vars(running)["monotonic"] = time.process_time  # for its sample of the machine's speed


def _in_words(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError) and error.name:
        return f"could not import {error.name} (a file of your exercises goes in the folder)"
    if isinstance(error, EOFError):
        return "asked for typed input"
    if isinstance(error, PermissionError):
        return "tried something that the system refused"
    return f"failed with {type(error).__name__}"


def _end_with(marker: int) -> None:
    """If the marker is killed, nothing else would stop an endless loop."""
    while psutil.pid_exists(marker) if sys.platform == "win32" else os.getppid() == marker:
        time.sleep(1)
    os._exit(1)


def main() -> None:
    report = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)

    def tell(*event: Any) -> None:
        parts = [part[:255] if isinstance(part, str) else part for part in event]
        os.write(report, f"{json.dumps(parts)}\n".encode())

    if sys.platform != "win32":
        import resource

        largest = allowance.DISK_MEGABYTES * 10**6  # this holds for files with no name, too
        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_FSIZE, (largest, largest))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        Replay(json.loads(Path(sys.argv.pop()).read_bytes()), tell).run()
    except Exception as error:
        tell("stop", f"could not be run: {type(error).__name__}: {error}")
    tell("done")
    os._exit(0)  # without waiting for the notebook's threads


if __name__ == "__main__":
    main()
