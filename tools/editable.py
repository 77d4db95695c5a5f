"""Hatchling's hook for an editable install, which has to work even if its .pth file is skipped.

Python skips a hidden .pth file, and macOS hides everything in a `.venv` that iCloud looks after.
Modules are imported whether they're hidden or not, so we also install a small package called
nimlib that hands over to the one in the checkout.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_STAND_IN = '''\
"""Stands in for the nimlib of a nim-course checkout, whose tools/editable.py explains why."""

import sys
from importlib.util import module_from_spec, spec_from_file_location

# Jedi, which completes code in JupyterLab, looks further along the path for our modules only if it
# finds these words here: extend_path(__path__, __name__)
_spec = spec_from_file_location(__name__, {path!a})
sys.modules[__name__] = module_from_spec(_spec)
_spec.loader.exec_module(sys.modules[__name__])
'''


class EditableHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            return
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
