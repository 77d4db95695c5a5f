"""What marking needs to know about today's lessons. It is worked out once, for a whole class."""

import ast
from functools import cache
from typing import TypedDict

import nimlib
from nimlib.course.exercises import catalogue
from nimlib.names import statements
from nimlib.study.cells import Published, checks, digest, source
from nimlib.study.earlier_formats.editions import earlier_editions
from nimlib.study.originals import lessons


class Outline(TypedDict):
    digests: list[str]
    """Of every cell. They show what is ours in a notebook that has lost its metadata."""
    exercise_below: dict[str, str]
    """For the cell just above each answer's cell, by both its id and its digest."""
    imports: dict[str, str]
    """For each name that a lesson imports, the statement that does so."""
    retired: list[str]
    """Exercises that only earlier editions set."""


@cache
def outline() -> Outline:
    found = Outline(digests=[], exercise_below={}, imports={}, retired=_retired())
    for lesson in filter(None, lessons().values()):
        found["digests"] += map(digest, lesson.cells)
        for above, cell in zip(lesson.cells, lesson.cells[1:]):
            for name in checks(cell):
                found["exercise_below"] |= {above["id"]: name, digest(above): name}
        code = (source(cell) for cell in lesson.cells if cell["cell_type"] == "code")
        for statement in (statement for text in code for statement in statements(text)):
            if isinstance(statement.node, ast.Import | ast.ImportFrom):
                found["imports"] |= dict.fromkeys(statement.defines, statement.code)
    found["imports"] |= {name: f"from nimlib import {name}" for name in dir(nimlib)}
    return found


def _retired() -> list[str]:
    cells = (cell for record in earlier_editions().values() for cell in record)
    names = (Published.from_text(cell).exercise for cell in cells)
    return sorted(set(filter(None, names)) - catalogue().keys())
