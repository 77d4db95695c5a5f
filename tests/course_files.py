"""The course's notebooks, as the manifest lists them."""

from pathlib import Path

from nimlib.course import manifest

FOLDER = Path(__file__).parents[1] / "notebooks"
LESSONS = [FOLDER / entry.file for entry in manifest.LESSONS]
NOTEBOOKS = [FOLDER / entry.file for entry in manifest.ENTRIES]
"""The lessons and the appendix."""
