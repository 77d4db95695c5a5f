"""The rows for how long a learner waits for a check, natively and in Pyodide."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from tools.benchmark.measure import REPEATS, Result, duration, row

_ROOT = Path(__file__).parents[2]
_TARGET = 1.0  # seconds, natively

_TIME_CHECKS = """
import sys
from nimlib import exercise

if sys.platform == "emscripten":  # Pyodide's own `process_time` is just elapsed time
    from js import process

    def process_time():
        used = process.cpuUsage()
        return (used.user + used.system) / 1e6
else:
    from time import process_time

for name in {names!r}:
    task = exercise(name)
    start = process_time()
    result = task.check(task.model)
    result._repr_html_()
    print(process_time() - start)
    assert result, result
"""

_PYODIDE = """
import { loadPyodide } from "pyodide";
const python = await loadPyodide({ packageBaseUrl: "node_modules/pyodide/" });
python.FS.mkdir("/course");
python.FS.mount(python.FS.filesystems.NODEFS, { root: "." }, "/course");
python.runPython("import sys; sys.dont_write_bytecode = True; sys.path.insert(0, '/course')");
python.runPython(process.argv[1]);
"""


def _time_checks(python: list[str], names: list[str]) -> dict[str, float]:
    """Start a Python, and time its check of each model answer, with the drawing of the result."""
    output = subprocess.check_output([*python, _TIME_CHECKS.format(names=names)], cwd=_ROOT)
    return dict(zip(names, map(float, output.split()), strict=True))


def _exercises_with_a_model_answer() -> list[str]:
    from nimlib.checking.proofs import Proof
    from nimlib.course.exercises import catalogue

    return [name for name, task in catalogue().items() if not isinstance(task, Proof)]


def _summary(where: str, runs: dict[str, list[float]], target: float | None) -> Iterator[Result]:
    from nimlib.checking.program import Program
    from nimlib.course.exercises import exercise

    times = {name: median(seconds) for name, seconds in runs.items()}
    functions = [times[name] for name in times if isinstance(exercise(name), Program)]
    slowest = max(times, key=lambda name: times[name])
    figures = {
        f"{where}, the median of all {len(times)} model answers": median(times.values()),
        f"{where}, the median of the {len(functions)} that are functions": median(functions),
        f"{where}, the slowest (`{slowest}`)": times[slowest],
    }
    for work, seconds in figures.items():
        if target is None:
            yield Result(work, duration(seconds), "", "none", True)
        else:
            yield Result(work, duration(seconds), "", f"under {target:g} s", seconds < target)


@row("checks")
def checks() -> Iterator[Result]:
    python = [sys.executable, "-c"]
    runs = {
        name: [_time_checks(python, [name])[name] for _ in range(REPEATS)]
        for name in _exercises_with_a_model_answer()
    }
    yield from _summary("Natively", runs, _TARGET)


@row("checks-pyodide")
def checks_in_pyodide() -> Iterator[Result]:
    """Pyodide takes seconds to start, so each one checks all the exercises in turn."""
    node = shutil.which("node")
    if node is None or not (_ROOT / "node_modules" / "pyodide").is_dir():
        raise SystemExit("Pyodide was not found: install Node, and run npm install")
    python = [node, "--input-type=module", "--eval", _PYODIDE]
    names = _exercises_with_a_model_answer()
    sessions = [_time_checks(python, names) for _ in range(REPEATS)]
    runs = {name: [session[name] for session in sessions] for name in names}
    yield from _summary("In Pyodide", runs, None)
