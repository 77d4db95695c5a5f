"""Running a handed-in notebook afresh, whatever it does. This is no sandbox."""

import asyncio
import json
import logging
import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.client import CellExecutionComplete  # type: ignore[attr-defined]
from nbclient.exceptions import DeadKernelError
from nbformat import v4

from nimlib.classroom.lesson import Lesson, checks, source

ERROR, NOT_RUN = "error", "not run"
"""In place of a verdict, where an exercise's cell failed, or was never reached."""
MEGABYTES = 2000
MOST_STOPS = 3
"""How many endless cells a notebook may have, before the rest of it is left."""
_GRACE = 5  # seconds in which an interrupted cell must end
_START = "from nimlib.checking.recording import record_in; record_in({!r}); del record_in"
_FORMAT: Any = v4  # its functions have no annotations
_QUIET = logging.Logger("kernels", logging.CRITICAL)


@dataclass
class Run:
    verdicts: list[tuple[str, str]] = field(default_factory=list)
    """An exercise's name and its status, for each check, and each that a cell failed to make."""
    remarks: list[str] = field(default_factory=list)


class _Client(NotebookClient):
    """It keeps no outputs, of which there may be no end."""

    reply: dict[str, Any]

    def process_message(self, msg: dict[str, Any], *_: Any) -> None:
        if msg["msg_type"] == "status" and msg["content"]["execution_state"] == "idle":
            raise CellExecutionComplete


async def rerun(lesson: Lesson, beside: Iterable[Path], seconds: float) -> Run:
    """In a new kernel of this Python, and a new folder that has copies of the files `beside`."""
    run = Run()
    with TemporaryDirectory(prefix="nim-", ignore_cleanup_errors=True) as scratch:
        work, record = Path(scratch, "work"), Path(scratch, "verdicts")
        work.mkdir()
        record.touch()
        for path in beside:
            with suppress(OSError):  # the cell that needs it will fail
                shutil.copyfile(path, work / path.name)
        kernel = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=str(Path(scratch, "kernel.json")),
            transport="tcp" if os.name == "nt" else "ipc",  # kernels could choose the same port
            log=_QUIET,
        )
        client = _Client(_FORMAT.new_notebook(), kernel, allow_errors=True, log=_QUIET)
        client.on_cell_executed = lambda execute_reply, **_: setattr(
            client, "reply", execute_reply["content"]
        )
        # With a thread for each core in each kernel, one notebook would slow another's answers.
        own = {"IPYTHONDIR": scratch, "OPENBLAS_NUM_THREADS": "1"}
        try:
            await client.async_start_new_kernel(
                cwd=work, env=os.environ | own, stdout=DEVNULL, stderr=DEVNULL
            )
            await client.async_start_new_kernel_client()
            if trouble := await _run_cell(client, _START.format(str(record)), 60):
                raise RuntimeError(f"the checker {trouble}")
            await _run_cells(client, lesson, seconds, run)
        except Exception as error:  # the rest of the class must still be marked
            run.remarks.append(f"It could not be run: {type(error).__name__}: {error!s:.100}")
        finally:
            if kernel.has_kernel:
                await kernel.shutdown_kernel(now=True)
            if client.kc:
                client.kc.stop_channels()
        with suppress(OSError, ValueError):  # a line may have been cut short
            for line in record.read_text(encoding="utf-8").splitlines():
                name, status = json.loads(line)
                run.verdicts.append((name, status))
    return run


async def _run_cells(client: _Client, lesson: Lesson, seconds: float, run: Run) -> None:
    stops, ended = 0, False
    for number, cell in enumerate(lesson.cells, 1):
        if cell["cell_type"] != "code" or not source(cell).strip():
            continue
        if ended:
            run.verdicts += [(name, NOT_RUN) for name in checks(cell)]
            continue
        try:
            trouble = await _run_cell(client, source(cell), seconds)
            stops += trouble.startswith("was stopped")
            ended = stops == MOST_STOPS
        except DeadKernelError as error:
            trouble, ended = str(error).replace("Kernel died", "ended Python"), True
        if trouble:
            where = "".join(f" ({name})" for name in checks(cell)[:1])
            rest = ", and the rest was not run" * ended
            run.remarks.append(f"Cell {number}{where} {trouble}{rest}.")
            run.verdicts += [(name, ERROR) for name in checks(cell)]


async def _run_cell(client: _Client, code: str, seconds: float) -> str:
    """What went wrong, if anything. `DeadKernelError` means that no more can be run."""
    kernel: Any = client.km
    client.nb.cells = [cell := _FORMAT.new_code_cell(code)]
    running = asyncio.ensure_future(client.async_execute_cell(cell, 0))
    start, stopped, killed = monotonic(), "", ""
    try:
        while not (await asyncio.wait([running], timeout=0.1))[0]:
            if not killed and _megabytes(kernel.provisioner.pid) > MEGABYTES:
                killed = f"used more than {MEGABYTES:,} MB of memory"
            elif stopped and monotonic() - start > seconds + _GRACE:
                killed = killed or stopped
            elif not stopped and monotonic() - start > seconds:
                stopped = f"was stopped at the time limit of {seconds:g} s"
                await kernel.interrupt_kernel()
            if killed:
                await kernel.provisioner.kill()
        running.result()
    except DeadKernelError as error:
        raise DeadKernelError(killed or str(error)) from None
    finally:  # Ctrl-C may come at any point
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)
    if stopped or client.reply["status"] == "ok":
        return stopped
    name, words = client.reply.get("ename", ""), client.reply.get("evalue", "")
    if name == "ModuleNotFoundError" and (module := re.search(r"'([\w.]+)'", words)):
        return f"could not import {module[1]} (a file of your exercises goes in the folder)"
    if name == "StdinNotImplementedError":
        return "asked for typed input"
    return f"failed with {name if name.isidentifier() else 'an error'}"


def _megabytes(pid: int) -> float:
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        return sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]) / 1e6
    return 0
