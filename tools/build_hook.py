"""Hatchling's hook, which adds the files that pyproject.toml cannot list.

A wheel gets the lessons that the manifest names, and nothing else that lies in notebooks/.

An editable install has to work even if its .pth file is skipped. Python skips a hidden .pth file,
and macOS hides everything in a `.venv` that iCloud looks after. Modules are imported whether
they're hidden or not, so we also install a small package called nimlib that hands over to the one
in the checkout.
"""

from pathlib import Path
from runpy import run_path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_STAND_IN = '''\
"""Stands in for the nimlib of a nim-course checkout, whose tools/build_hook.py explains why."""

import sys
from importlib.util import module_from_spec, spec_from_file_location

# Jedi, which completes code in JupyterLab, looks further along the path for our modules only if it
# finds these words here: extend_path(__path__, __name__)
_spec = spec_from_file_location(__name__, {path!a})
sys.modules[__name__] = module_from_spec(_spec)
_spec.loader.exec_module(sys.modules[__name__])
'''


class BuildHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            self._add_stand_in(build_data)
        else:
            self._add_lessons(build_data)

    def _add_lessons(self, build_data: dict[str, Any]) -> None:
        manifest = run_path(str(Path(self.root, "nimlib", "course", "manifest.py")))
        for entry in manifest["ENTRIES"]:
            notebook = Path(self.root, "notebooks", entry.file)
            build_data["force_include"][str(notebook)] = f"nimlib/lessons/{entry.file}"

    def _add_stand_in(self, build_data: dict[str, Any]) -> None:
        package = Path(self.root, "nimlib")
        self._scratch = TemporaryDirectory()
        stand_in = Path(self._scratch.name, "__init__.py")
        stand_in.write_text(_STAND_IN.format(path=str(package / "__init__.py")), encoding="ascii")
        build_data["force_include_editable"] = {
            str(stand_in): "nimlib/__init__.py",
            str(package / "__init__.pyi"): "nimlib/__init__.pyi",  # the names, for editors
        }

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if version == "editable":
            self._scratch.cleanup()
