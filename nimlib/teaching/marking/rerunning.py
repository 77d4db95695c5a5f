"""Running a handed-in notebook afresh, whatever it does.

The notebook is read and run by another process, `runner.py`, which reports to this
one in lines of JSON. When a statement has to be stopped, that process is ended, and a new one runs
the notebook without the statement. Unlike an interrupt, this works on any code and any system.
"""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import IO, Any

import psutil

from nimlib.teaching.marking import allowance
from nimlib.teaching.marking.outline import outline
from nimlib.teaching.marking.statuses import ERROR, NOT_RUN, OUT_OF_TIME, WORST_TO_BEST
from nimlib.teaching.marking.surroundings import prepare_scratch

MOST_STOPS = 3
"""How many of a notebook's cells may have to be stopped, before the rest of it is left."""
_CELLS_IN_A_RUN = 60  # a whole run, with its checks, may take as long as this many cells
_RUNNER = "nimlib.teaching.marking.runner"
_STARTING_SECONDS = 120
_MOST_REPORTED = 5_000_000  # bytes
_TICK = 0.05  # seconds between looks at the process


@dataclass
class Run:
    """What has been learnt about a notebook. Each attempt to run it adds to this."""

    statuses: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, str] = field(default_factory=dict)
    """Such as "3.3", for the exercises that have a heading."""
    troubles: dict[int, list[str]] = field(default_factory=dict)
    """By the cell's number, words to follow it. The notebook as a whole has the number 0."""
    refused: dict[int, list[str]] = field(default_factory=dict)
    """Likewise, what each cell tried to do, such as "use the network"."""
    checks: dict[int, list[str]] = field(default_factory=dict)
    """The exercises that each cell checks."""
    objections: dict[str, str] = field(default_factory=dict)
    """For each exercise with a right answer that doesn't count, why not."""
    copied: list[str] = field(default_factory=list)
    """The exercises that were answered with the published solution."""
    left_to: dict[str, str] = field(default_factory=dict)
    """For each exercise, the solver that does its work, or "" if any answer needs none."""
    guessed: set[str] = field(default_factory=set)
    """The exercises for which many values were tried."""
    remarks: list[str] = field(default_factory=list)
    """Whole sentences about the notebook."""
    given: set[str] = field(default_factory=set)
    """The names of the files that were copied for it."""
    ended_at: int | None = None
    """The cell after which the rest was not run."""

    def record(self, exercise: str, status: str) -> None:
        """Keep this status, unless the exercise already has a better one."""
        best = self.statuses.get(exercise, NOT_RUN)
        self.statuses[exercise] = max(status, best, key=WORST_TO_BEST.index)


@dataclass(frozen=True)
class Settings:
    seconds: float
    trusted: bool = False
    teachers_files: Mapping[str, str] = field(default_factory=dict)
    """The code of each file in which the teacher defines exercises, by its name."""
    cancelled: Event = field(default_factory=Event)
    """Set this to end every run at once."""


@dataclass(frozen=True)
class _Stop:
    words: str
    status: str = ERROR
    """For the exercises that go unchecked because of it."""


def rerun(notebook: Path, offered: Mapping[str, Path], settings: Settings) -> Run:
    """In a new process and a scratch folder, with copies of the `offered` files that it names."""
    run = Run()
    left_out: list[tuple[int, int, int, str]] = []  # a cell, a range of its statements, and why
    job = {
        "notebook": str(notebook.absolute()),
        "offered": {name: str(path.absolute()) for name, path in offered.items()},
        "left_out": left_out,
        "outline": outline(),
        "teachers_files": settings.teachers_files,
        "trusted": settings.trusted,
        "megabytes": allowance.MEMORY_MEGABYTES,
        "marker": os.getpid(),
    }
    while not settings.cancelled.is_set():
        attempt = _Attempt(run, settings)
        try:
            stop = attempt.run(job)
        except Exception as error:  # the rest of the class must still be marked
            _add(run.troubles, 0, f"could not be run: {type(error).__name__}: {error!s:.100}")
            break
        if stop is None:
            break
        cell, statement = attempt.cell, attempt.statement
        _add(run.troubles, cell, stop.words)
        if attempt.check:
            run.record(attempt.check, stop.status)
        stopped_before = [place for place, *_ in left_out]
        if not cell or len({*stopped_before, cell}) == MOST_STOPS or stopped_before.count(cell) > 1:
            for exercise in run.checks.get(cell, ()):
                if run.statuses.get(exercise) == NOT_RUN:
                    run.record(exercise, stop.status)
            run.ended_at = cell or None
            break
        # A cell that has to be stopped twice loses all the rest of its statements.
        last = sys.maxsize if cell in stopped_before else statement
        left_out.append((cell, statement, last, stop.status))
    return run


class _Attempt:
    """One process that runs the notebook, and where it has got to."""

    def __init__(self, run: Run, settings: Settings) -> None:
        self._run, self._settings = run, settings
        self.cell = self.statement = 0
        self.check = ""
        """The exercise whose function is being tried, if any."""
        self._checked: list[str] = []  # in this cell
        self._cell_seconds = self._call_seconds = self._call_limit = self._all_seconds = 0.0
        self._is_done = False
        self._stop: _Stop | None = None

    def run(self, job: dict[str, Any]) -> _Stop | None:
        """Run the notebook to its end, or else say why it was stopped."""
        with TemporaryDirectory(prefix="nim-", ignore_cleanup_errors=True) as folder:
            scratch, report = Path(folder, "scratch"), Path(folder, "report")
            job_file = Path(folder, "job")
            job_file.write_text(json.dumps(job), encoding="utf-8")
            environment = prepare_scratch(scratch, self._settings.trusted)
            with report.open("wb") as writing, report.open("rb") as reading:
                process = subprocess.Popen(
                    [sys.executable, "-B", "-P", "-m", _RUNNER, job_file],
                    cwd=scratch,
                    env=environment,
                    stdin=subprocess.DEVNULL,
                    stdout=writing,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                )
                try:
                    return self._watch(process, reading, str(scratch))
                finally:
                    _end(process)

    def _watch(
        self, process: "subprocess.Popen[bytes]", report: IO[bytes], scratch: str
    ) -> _Stop | None:
        family = _family(process)
        stopwatch = allowance.Stopwatch(lambda: _processor_time(family))
        for tick in count(1):
            has_ended = process.poll() is not None
            self._spend(stopwatch.read() - self._all_seconds)
            for event in _new_events(report):
                self._handle(event)
            if self._stop or self._is_done:
                return self._stop
            if os.fstat(report.fileno()).st_size > _MOST_REPORTED:
                return _Stop("was stopped for checking without end", OUT_OF_TIME)
            if has_ended:
                return _Stop("ended Python" if self.cell else "could not be run")
            if limit := self._limit_passed():
                return _Stop(f"was stopped at the time limit of {limit:.4g} s", OUT_OF_TIME)
            if words := allowance.excess(family, scratch, allowance.MEMORY_MEGABYTES):
                return _Stop(words)
            if self._settings.cancelled.wait(_TICK):
                break
            if tick % 10 == 0:  # finding them takes a look at every process on the machine
                family = _family(process)
        return None

    def _handle(self, event: Any) -> None:
        """The notebook's code could write anything here, so we ignore what makes no sense."""
        match event:
            case ["exercise", int(cell), str(name), str(number)]:
                _add(self._run.checks, cell, name)
                self._run.record(name, NOT_RUN)
                if number:
                    self._run.numbers[name] = number
            case ["given", str(name)]:
                self._run.given.add(name)
            case ["cell", int(cell)]:
                self.cell, self.statement, self.check = cell, 0, ""
                self._cell_seconds, self._checked = 0.0, []
            case ["statement", int(statement)]:
                self.statement, self.check = statement, ""
            case ["check", str(name), float(seconds)]:
                self.check, self._call_seconds = name, 0.0
                self._call_limit = self._settings.seconds + seconds
                if name in self._checked and self._cell_seconds > self._settings.seconds:
                    self._call_limit = 0.0
            case ["call"]:
                self._call_seconds = 0.0
            case ["verdict", str(name), str(status)] if status in WORST_TO_BEST:
                self._run.record(name, status)
                self._checked.append(name)
                self.check = ""
            case ["objection", str(name), str(words)]:
                self._run.objections.setdefault(name, words)
            case ["copied", str(name)] if name not in self._run.copied:
                self._run.copied.append(name)
            case ["left", str(name), str(solver)] if self._run.left_to.get(name) != "":
                self._run.left_to[name] = solver
            case ["guessed", str(name)]:
                self._run.guessed.add(name)
            case ["remark", str(words)] if words not in self._run.remarks:
                self._run.remarks.append(words)
            case ["trouble", str(words)]:
                _add(self._run.troubles, self.cell, words)
            case ["refused", str(action)]:
                _add(self._run.refused, self.cell, action)
            case ["stop", str(words)]:
                self._stop = _Stop(words)
            case ["done"]:
                self._is_done = True

    def _spend(self, seconds: float) -> None:
        """A check takes none of its cell's time, unless it is a repeat, as in an endless loop."""
        self._all_seconds += seconds
        self._call_seconds += seconds
        if not self.check or self.check in self._checked:
            self._cell_seconds += seconds

    def _limit_passed(self) -> float | None:
        """As in a notebook, a check goes on for as long as each of its calls ends in time."""
        seconds = self._settings.seconds
        if not self.cell:
            used, limit = self._cell_seconds, float(_STARTING_SECONDS)
        elif self._all_seconds > _CELLS_IN_A_RUN * seconds:
            used, limit = self._all_seconds, _CELLS_IN_A_RUN * seconds
        elif self.check and self._call_limit:
            used, limit = self._call_seconds, self._call_limit
        else:
            used, limit = self._cell_seconds, seconds
        return limit if used > limit else None


def _add(by_cell: dict[int, list[str]], cell: int, words: str) -> None:
    if words not in by_cell.setdefault(cell, []):
        by_cell[cell].append(words)


def _new_events(report: IO[bytes]) -> Iterator[Any]:
    while line := report.readline(_MOST_REPORTED - report.tell()):
        if not line.endswith(b"\n"):  # the rest of it is on its way
            report.seek(-len(line), os.SEEK_CUR)
            return
        with suppress(ValueError, RecursionError):
            yield json.loads(line)


def _family(process: "subprocess.Popen[bytes]") -> list[psutil.Process]:
    """In a virtual environment on Windows, the real Python is a child of the one we started."""
    with suppress(psutil.Error):
        if process.returncode is None:
            head = psutil.Process(process.pid)
            return [head, *head.children(recursive=True)]
    return []


def _processor_time(family: list[psutil.Process]) -> float:
    total = 0.0
    for member in family:
        with suppress(psutil.Error):
            times = member.cpu_times()
            total += times.user + times.system
    return total


def _end(process: "subprocess.Popen[bytes]") -> None:
    family = _family(process)
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    process.wait()
    if sys.platform == "win32":  # their files cannot be deleted until they have gone
        psutil.wait_procs(family, timeout=5)
