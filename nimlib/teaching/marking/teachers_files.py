"""A teacher's files of exercises, and telling their definitions from a student's."""

import inspect
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import FrameType

from nimlib.teaching.marking.hand_ins import code_in

_DEFINITION = re.compile(r"""define_exercise\(\s*(?:name\s*=\s*)?["']([^"'\n]+)["']""")


class TeachersFiles:
    def __init__(self, sources: Mapping[str, str]) -> None:
        """`sources` has the code of each file, by its name."""
        self._sources = sources
        self._is_loading = False
        self.file_of: dict[str, str] = {}
        """For each exercise whose name is written out in one of the files, that file's name."""
        # A platform lengthens the names of students' files, so the shortest is the teacher's.
        for file in sorted(sources, key=lambda file: (len(file), file)):
            for name in _DEFINITION.findall(sources[file]):
                self.file_of.setdefault(name, file)

    def load(self, exercise: str) -> None:
        """Run the file that defines this exercise, for a notebook that didn't import it."""
        file = self.file_of[exercise]
        self._is_loading = True
        try:
            exec(compile(self._sources[file], file, "exec"), {"__name__": Path(file).stem})
        finally:
            self._is_loading = False

    def is_calling(self) -> bool:
        """Was nimlib called by one of these files, just now?"""
        return self._is_loading or self._is_ours(calling_file())

    def is_being_imported(self) -> bool:
        modules = (frame.f_code for frame in _callers() if frame.f_code.co_name == "<module>")
        return self._is_loading or any(self._is_ours(code.co_filename) for code in modules)

    def defines(self, function: object) -> bool:
        """A closure doesn't count: it may be our decorator round a student's function."""
        if not inspect.isfunction(function) or function.__closure__:
            return False
        return self._is_ours(function.__code__.co_filename)

    def _is_ours(self, file: str) -> bool:
        """A notebook can write over its copy, so the name is not enough."""
        source = self._sources.get(os.path.basename(file))
        return source is not None and source == code_in(Path(file))


def calling_file() -> str:
    """The file of the code that called nimlib."""
    return next(_callers()).f_code.co_filename


def _callers() -> Iterator[FrameType]:
    """The frames on the stack that aren't nimlib's, from the innermost outwards."""
    frame = inspect.currentframe()
    while frame:
        if not str(frame.f_globals.get("__name__")).startswith("nimlib."):
            yield frame
        frame = frame.f_back
