"""A lesson as it is stored, and whether someone has changed it.

Each lesson's metadata holds its *edition*: the digest of its cells as they were published. It
travels with the file, so any copy can tell by itself whether it has been edited.
"""

import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

CARRY_ON = "raises-exception"
"""The tag that lets Run All go past an error in a cell."""

WORK = "nim-work"
"""The key for a learner's verdicts and choices, in a cell's metadata. `work.py` has the format."""

_KEY = "nim-course"
_FIRST_RELEASE = """
    d30e831d1f07 f79f475e5802 15025ac5ee16 a43af649616c fbf4b41f5fff
    340a14811a7b 86434c88faeb d653bbb35b2d 45a5e783998c 7c9f4ad81d96
    73c81859ce88 f39a18d153bc 195c4ed1c18e 2cc2d27cde81 f0afae273600
"""
"""The digests of the lessons that were published before they bore their edition."""
_CHECK = re.compile(r"""^[^#\n]*exercise\(\s*["']([\w-]+)["']\s*\)\s*\.check\(""", re.MULTILINE)
_HEADING = re.compile(r"^### Exercise (\S+)(.*)", re.MULTILINE)


class Statement(NamedTuple):
    """An exercise's name, and the heading above its check."""

    name: str
    number: str
    title: str
    cell: str
    """The id of the heading's cell."""


class Lesson:
    def __init__(self, data: bytes) -> None:
        self.data = data
        notebook = json.loads(data)
        self.cells: list[Any] = notebook["cells"]
        # Shift+Enter in the last cell adds an empty one.
        written = [_content(cell) for cell in self.cells if source(cell).strip()]
        self.digest = sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:12]
        self.edition: str | None = notebook["metadata"].get(_KEY, {}).get("edition")
        as_published = self.digest == self.edition or self.digest in _FIRST_RELEASE.split()
        self.edited = not as_published or any(WORK in c.get("metadata", {}) for c in self.cells)
        """Whether it holds any work: a changed cell, a verdict, or a choice in a prediction."""
        self.shown = ["\n".join(map(_words, cell.get("outputs", []))) for cell in self.cells]
        """Each cell's outputs, as text."""
        self.saved = "version" in notebook["metadata"].get("language_info", {})
        """Whether Jupyter saved it: that records Python's version, which we do not publish."""

    def exercises(self) -> Iterator[Statement]:
        heading = "?", "", ""
        for cell in self.cells:
            if cell["cell_type"] == "markdown" and (found := _HEADING.search(source(cell))):
                heading = found[1], found[2], cell.get("id", "")
            yield from (Statement(name, *heading) for name in checks(cell))

    def published(self) -> "Lesson":
        """The same lesson, with its present cells as its edition."""
        if self.edition == self.digest:
            return self
        notebook = json.loads(self.data)
        notebook["metadata"][_KEY] = {"edition": self.digest}
        text = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False)  # as Jupyter does
        return Lesson(f"{text}\n".encode())


def parse(data: bytes) -> Lesson | None:
    """None if the data is not a notebook."""
    with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return Lesson(data)
    return None


def read(path: Path) -> Lesson | None:
    """None if the file is missing, or is not a notebook."""
    with suppress(OSError):
        return parse(path.read_bytes())
    return None


def source(cell: Any) -> str:
    return "".join(cell["source"])


def checksum(code: str) -> int:
    """Tells whether an answer has changed, apart from blank lines and lines of comment.

    It is stored in place of the code, or a teacher who tried a model answer and then deleted it
    would hand it out in the metadata. The extension's work.js computes the same number.
    """
    lines = (line.rstrip(" \t\r") for line in code.split("\n"))
    kept = [line for line in lines if line and not line.lstrip(" \t").startswith("#")]
    return zlib.crc32("\n".join(kept).encode(errors="replace"))


def checks(cell: Any) -> list[str]:
    """The names of the exercises that a cell checks."""
    return _CHECK.findall(source(cell)) if cell["cell_type"] == "code" else []


def _words(output: Any) -> str:
    return "".join(output.get("text") or output.get("data", {}).get("text/plain", ""))


def _content(cell: Any) -> list[Any]:
    """What a person puts in a cell. Running, folding and saving change none of it."""
    metadata = cell.get("metadata", {})
    slide = metadata.get("slideshow", {}).get("slide_type") or ""
    tags = sorted(set(metadata.get("tags", [])) - {CARRY_ON})
    text = source(cell).replace("\r\n", "\n")
    return [cell["cell_type"], text, slide, tags, cell.get("attachments") or {}]
