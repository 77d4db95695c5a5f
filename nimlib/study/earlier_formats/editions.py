"""The record of each lesson that was published before lessons carried their own.

editions.json has one for every lesson of versions 0.1 and 0.2, under its edition. It never changes.
"""

import json
from functools import cache
from pathlib import Path

from nimlib.study.cells import Record


@cache
def earlier_editions() -> dict[str, Record]:
    editions: dict[str, Record] = json.loads(Path(__file__).with_name("editions.json").read_bytes())
    return editions
