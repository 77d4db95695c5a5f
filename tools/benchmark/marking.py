"""The row that times marking a class, against only running its notebooks."""

import csv
import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from nimlib.study.cells import checks
from nimlib.study.originals import lessons_folder
from tools.benchmark.measure import Result, duration, expect, python, row

STUDENTS = 60
_ANSWER = """
def winning_move(heaps):
    total = nim_sum(heaps)
    for i in range(len(heaps)):
        if heaps[i] ^ total < heaps[i]:
            return [*heaps[:i], heaps[i] ^ total, *heaps[i + 1 :]]

exercise("winning-move").check(winning_move)
"""
_ONLY_RUN = """
import nbclient, nbformat, pathlib, sys
for path in pathlib.Path(sys.argv[1]).glob("*.ipynb"):
    quiet = ["--IPKernelApp.log_level=ERROR"]
    nbclient.NotebookClient(nbformat.read(path, 4), extra_arguments=quiet).execute()
"""


@row("mark")
def mark() -> Iterator[Result]:
    lesson = json.loads((lessons_folder() / "03-the-winning-move.ipynb").read_bytes())
    for cell in lesson["cells"]:
        if "winning-move" in checks(cell):
            cell["source"] = _ANSWER
    with TemporaryDirectory() as folder:
        for n in range(STUDENTS):
            Path(folder, f"{n}.ipynb").write_text(json.dumps(lesson), encoding="utf-8")
        running, out = python("-c", _ONLY_RUN, folder, repeats=1), Path(folder, "marks.csv")
        for jobs in ("1", "2"):
            options = "--out", str(out), "--jobs", jobs
            marking = python("-m", "nimlib", "mark", folder, *options, repeats=1)
            table = csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines())
            expect([marks["winning-move"] for marks in table], ["correct"] * STUDENTS)
            ratio = marking.seconds / running.seconds
            yield Result(
                f"{STUDENTS} copies of lesson 03, `--jobs {jobs}`",
                f"{duration(marking.seconds)} ({ratio:.1f}× the time)",
                f"nbclient alone: {duration(running.seconds)}",
                "1.2× the time",
                ratio <= 1.2,
            )
