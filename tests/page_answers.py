"""What a lesson's page asks its Python, when a reader gives each exercise's model answer."""

import json

from learner import ROOT

from nimlib import exercise
from nimlib.checking.program import Program
from nimlib.checking.puzzles import Puzzle
from nimlib.checking.source import standalone
from nimlib.study.cells import checks, source


def requests():
    """By each exercise's name. The answers above it have been given too."""
    found = {}
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        above = []
        for cell in json.loads(path.read_bytes())["cells"]:
            if cell["cell_type"] != "code":
                continue
            code = source(cell)
            for name in checks(cell):
                task, request = exercise(name), {"name": name, "above": list(above)}
                if isinstance(task, Puzzle):
                    found[name] = request | {"typed": repr(task.model), "around": code.split("...")}
                elif isinstance(task, Program):
                    code = standalone(task.model, plain=True)
                    code += f'\nexercise("{name}").check({task.model.__name__})'
                    found[name] = request | {"source": code, "blank": source(cell)}
            above.append({"code": code, "isOwn": code != source(cell)})
    return found
