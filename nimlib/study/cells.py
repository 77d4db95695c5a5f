"""What a lesson's cells are for, and the record that tells a published cell from a changed one."""

import json
import re
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, NamedTuple

CARRY_ON = "raises-exception"
"""The tag that lets Run All go past an error in a cell."""

_CHECK = re.compile(r"""^[^#\n]*exercise\(\s*["']([\w-]+)["']\s*\)\s*\.check\(""", re.MULTILINE)
_PREDICT = re.compile(r"""^[\w.]*\bpredict\(\s*["']([\w-]+)["']""", re.MULTILINE)
_PLACE_FOR_A_PROOF = "*Double-click here to write your proof"

Record = list[str]
"""Each cell of an edition, in order, as `Published.as_text` writes it."""


class Published(NamedTuple):
    """What we remember of a cell as the course published it."""

    id: str
    digest: str
    role: str
    """Either "answer:NAME", "proof:NAME" or "prediction:NAME". Most cells have none."""
    slide_type: str
    tags: frozenset[str]

    @property
    def place(self) -> str:
        """What this cell is known by in other editions, even in another lesson."""
        return self.role or self.id

    @property
    def exercise(self) -> str | None:
        """The name of the exercise that is answered and checked in this cell, if any."""
        kind, _, name = self.role.partition(":")
        return name if kind == "answer" else None

    @property
    def written_for(self) -> str | None:
        """The name of the exercise whose answer or proof is written in this cell, if any."""
        kind, _, name = self.role.partition(":")
        return name if kind in ("answer", "proof") else None

    def as_text(self) -> str:
        parts = [self.id, self.digest, self.role, self.slide_type, *sorted(self.tags)]
        return ";".join(parts).rstrip(";")

    @classmethod
    def from_text(cls, text: str) -> "Published":
        cell_id, cell_digest, role, slide, *rest = f"{text};;;".split(";")
        return cls(cell_id, cell_digest, role, slide, frozenset(filter(None, rest)))


def describe(cells: Sequence[Any]) -> list[Published]:
    """These cells, taken to be as the course publishes them."""
    return [
        Published(
            cell.get("id", ""), digest(cell), _role(cell, below), slide_type(cell), tags(cell)
        )
        for cell, below in zip(cells, [*cells[1:], None])
    ]


def record(cells: Sequence[Any]) -> Record:
    return [cell.as_text() for cell in describe(cells)]


def _role(cell: Any, below: Any) -> str:
    if names := checks(cell):
        return f"answer:{names[-1]}"
    if cell["cell_type"] == "code" and (found := _PREDICT.search(source(cell))):
        return f"prediction:{found[1]}"
    if below and source(cell).startswith(_PLACE_FOR_A_PROOF) and (names := checks(below)):
        return f"proof:{names[-1]}"
    return ""


def source(cell: Any) -> str:
    return "".join(cell["source"])


def checks(cell: Any) -> list[str]:
    """The names of the exercises that a cell checks."""
    return _CHECK.findall(source(cell)) if cell["cell_type"] == "code" else []


def slide_type(cell: Any) -> str:
    return cell.get("metadata", {}).get("slideshow", {}).get("slide_type") or ""


def tags(cell: Any) -> frozenset[str]:
    """Without `CARRY_ON`, which the course adds by itself."""
    return frozenset(cell.get("metadata", {}).get("tags", [])) - {CARRY_ON}


def digest(cell: Any) -> str:
    """Tells whether a cell's content has changed, apart from spaces at the ends of lines."""
    text = "\n".join(line.rstrip() for line in source(cell).strip().splitlines())
    written = [cell["cell_type"], text, cell.get("attachments") or {}]
    return sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:8]
