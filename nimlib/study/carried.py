"""A learner's cells in a new edition: their labels, their ids, and what they need to run."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from nimlib.study.cells import CARRY_ON, digest, slide_type, source, tags
from nimlib.study.definitions import Definitions
from nimlib.study.earlier_formats import first_release
from nimlib.study.work import SavedCell, with_work

LAST_SECTION = (
    "## From your earlier edition\n\n"
    "You wrote or changed these cells in parts of the lesson that have since been rewritten."
)
CHANGED = "*You changed this cell in an earlier edition, so here is your version too:*"
DROPPED = "*Here is what you wrote for the exercise `{}`, which isn't in this lesson any more:*"
ANOTHER = "*You had two copies of this lesson. Here is what you wrote in the other one:*"
NEEDED = "# Your cell below uses this, which the earlier edition defined."
_COURSE_KEYS = "slideshow", "tags", "nim-course"


@dataclass(frozen=True, eq=False)
class Carried:
    """A saved cell on its way to a new edition."""

    notebook: Sequence[SavedCell]
    index: int
    label: str = ""
    """What an earlier update put above it."""

    @property
    def saved(self) -> SavedCell:
        return self.notebook[self.index]

    @property
    def digest(self) -> str:
        return digest(self.saved.cell)


def each_cell(notebook: Sequence[SavedCell]) -> Iterator[Carried]:
    """A label of ours stays with the cell below it, and goes if that has been deleted."""
    label = ""
    for index, saved in enumerate(notebook):
        if _is_a_label(source(saved.cell)):
            label = source(saved.cell)
        else:
            yield Carried(notebook, index, label)
            label = ""


def has_marks(saved: SavedCell) -> bool:
    """Does one of the course's cells have verdicts, choices, or slide settings of the learner's?"""
    old, cell = saved.published, saved.cell
    relabelled = old is not None and (old.slide_type, old.tags) != (slide_type(cell), tags(cell))
    return bool(saved.verdicts or saved.choices or relabelled)


class Builder:
    """Collects the cells of a lesson from top to bottom."""

    def __init__(self, taken_ids: set[str]) -> None:
        self.cells: list[Any] = []
        self._ids = taken_ids
        self._definitions = Definitions()
        self._first_seen_in: dict[str, Sequence[SavedCell]] = {}

    def add_course_cell(self, cell: Any, theirs: Carried | None, marked: list[SavedCell]) -> None:
        """Add a cell of the new edition, or the learner's version in its place."""
        if theirs:
            self._add_what_it_needs(theirs)
            own = _copy(theirs.saved)
            metadata = {key: own["metadata"][key] for key in own["metadata"].keys() - _COURSE_KEYS}
            cell = own | {"id": cell["id"], "metadata": metadata | cell["metadata"]}
        if marked:
            verdicts = [verdict for saved in reversed(marked) for verdict in saved.verdicts]
            choices = [choice for saved in reversed(marked) for choice in saved.choices]
            cell = with_work(cell, verdicts, list(dict.fromkeys(choices)))
            for saved in reversed(marked):
                _repeat_their_settings(saved, cell)
        self.cells.append(cell)
        self._definitions.add(cell, is_the_learners=theirs is not None)

    def add_own(self, items: list[Carried], instead_of: Carried | None = None) -> None:
        """Add cells that belong to the learner from now on."""
        for item in items:
            if self._is_a_repeat(item) or (instead_of and instead_of.digest == item.digest):
                continue
            self._add_what_it_needs(item)
            if label := ANOTHER if instead_of else _label(item):
                self._add_ours("markdown", label)
            cell = _copy(item.saved)
            if item.saved.published:  # it's no longer a slide, or an answer to be covered
                for key in _COURSE_KEYS:
                    cell["metadata"].pop(key, None)
                _repeat_their_settings(item.saved, cell)
            if cell["cell_type"] == "code":  # it may use something that the course has dropped
                cell["metadata"]["tags"] = [*sorted(tags(cell)), CARRY_ON]
            self.cells.append(cell | {"id": self._free_id(str(cell.get("id", "")))})
            self._definitions.add(cell, is_the_learners=True)

    def add_last_section(self, items: list[Carried]) -> None:
        if items := [item for item in items if not self._is_a_repeat(item)]:
            self._add_ours("markdown", LAST_SECTION)
            self.add_own(items)

    def _is_a_repeat(self, item: Carried) -> bool:
        """Has another copy of the lesson already brought the same cell?"""
        return self._first_seen_in.setdefault(item.digest, item.notebook) is not item.notebook

    def _add_what_it_needs(self, item: Carried) -> None:
        above = [saved.cell for saved in item.notebook[: item.index]]
        if lines := self._definitions.restore_for(item.saved.cell, above):
            self._add_ours("code", "\n".join([NEEDED, *lines]))

    def _add_ours(self, kind: str, text: str) -> None:
        metadata: dict[str, Any] = {"slideshow": {"slide_type": "skip"}}
        cell: dict[str, Any] = {"cell_type": kind, "source": text, "metadata": metadata}
        if kind == "code":
            metadata["tags"] = [CARRY_ON]
            cell |= {"execution_count": None, "outputs": []}
        self.cells.append(cell | {"id": self._free_id(text)})

    def _free_id(self, wanted: str) -> str:
        """The id that it had, if that is free and valid."""
        while wanted in self._ids or not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", wanted):
            wanted = sha256(ascii(wanted).encode()).hexdigest()[:8]
        self._ids.add(wanted)
        return wanted


def _label(item: Carried) -> str:
    if item.saved.published is None:
        return item.label
    exercise = item.saved.published.written_for
    return DROPPED.format(exercise) if exercise else CHANGED


def _is_a_label(text: str) -> bool:
    name = text.partition("`")[2].partition("`")[0]
    return text in (CHANGED, ANOTHER, DROPPED.format(name))


def _copy(saved: SavedCell) -> Any:
    cell = with_work(saved.cell, saved.verdicts, saved.choices)
    first_release.mend(cell)
    return cell


def _repeat_their_settings(saved: SavedCell, cell: Any) -> None:
    """Change the slide type and tags of `cell` as the learner changed those of their own."""
    old, metadata = saved.published, cell["metadata"]
    if old is None:
        return
    if slide_type(saved.cell) != old.slide_type:
        metadata["slideshow"] = {"slide_type": slide_type(saved.cell)}
    if (theirs := tags(saved.cell)) != old.tags:
        kept = set(metadata.get("tags", [])) - (old.tags - theirs)
        metadata["tags"] = sorted(kept | (theirs - old.tags))
