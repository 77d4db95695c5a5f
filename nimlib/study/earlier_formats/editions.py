"""The record of each lesson that was published before lessons carried their own.

editions.json has one for every lesson of versions 0.1 and 0.2, under its edition. It never changes.
"""

import json
from functools import cache
from importlib.resources import files

from nimlib.study.cells import Record


@cache
def earlier_editions() -> dict[str, Record]:
    data = files("nimlib.study.earlier_formats").joinpath("editions.json").read_bytes()
    editions: dict[str, Record] = json.loads(data)
    return editions
