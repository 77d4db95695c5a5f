"""Runs as the kernel's Python starts, to put the learner's folder last on the path.

Pyodide puts it first, a moment later. But the folder is in the page, so that every one of the
hundreds of imports would wait for a request of its own.
"""

import sys


class FolderLast:
    def find_spec(self, *_: object) -> None:
        if sys.path[0] == "":
            sys.path.append(sys.path.pop(0))
            sys.meta_path = [finder for finder in sys.meta_path if finder is not self]


if sys.platform == "emscripten":
    sys.meta_path.insert(0, FolderLast())
