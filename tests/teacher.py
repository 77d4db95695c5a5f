"""What a teacher does with handed-in notebooks."""

import csv
import json
from contextlib import redirect_stdout
from io import StringIO

from nimlib import cli

IMPORT = "from nimlib import exercise"
RIGHT, WRONG = (f'exercise("xor-by-hand").check({n})' for n in (6 ^ 11 ^ 14 ^ 21, 52))
TEACHER = """
from nimlib import define_exercise
define_exercise("çift-二倍", model=lambda n: 2 * n, cases=range(9))
"""
OWN = 'import week3\nexercise("çift-二倍").check(lambda n: n + n)'


def notebook(path, *sources, shown=""):
    outputs = [{"output_type": "stream", "name": "stdout", "text": shown}]
    cells = [{"cell_type": "code", "source": source, "outputs": outputs} for source in sources]
    path.parent.mkdir(parents=True, exist_ok=True)
    kernel = {"kernelspec": {"name": "one-that-is-not-here"}}
    path.write_text(json.dumps({"cells": cells, "metadata": kernel}), encoding="utf-8")


def rows(path):
    """By the file's name, or by the student's for one who handed in nothing."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["File"] or row["Student"]: row for row in csv.DictReader(file)}


def mark(folder, *options, out=None):
    """Run the command. Returns the table's rows by their files' names, and what was printed."""
    out = out or folder.parent / f"{folder.name}.csv"
    with redirect_stdout(StringIO()) as said:
        assert cli.main(["mark", str(folder), "--out", str(out), *options]) == 0
    return rows(out), said.getvalue()
