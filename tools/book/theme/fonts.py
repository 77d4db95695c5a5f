"""The site's three typefaces, copied from their npm packages so that it serves them itself."""

import json
import shutil
from pathlib import Path

_FAMILIES = {
    "Fraunces": ("fraunces", ["normal"]),
    "Source Sans 3": ("source-sans-3", ["normal", "italic"]),
    "JetBrains Mono": ("jetbrains-mono", ["normal"]),
}
"""Each family's package, and the styles that the site uses."""
_SUBSETS = "latin-ext", "latin"
_SCOPE = "@fontsource-variable"


def font_file(packages: Path, name: str, subset: str, style: str) -> Path:
    """`packages` is node_modules. The file holds every weight of the font."""
    return packages / _SCOPE / name / "files" / f"{name}-{subset}-wght-{style}.woff2"


def copy_fonts(packages: Path, static: Path) -> str:
    """Copy the fonts and their licences from node_modules, and return the CSS that names them."""
    folder = static / "fonts"
    folder.mkdir()
    rules = []
    for family, (name, styles) in _FAMILIES.items():
        package = packages / _SCOPE / name
        shutil.copy(package / "LICENSE", folder / f"{name}-LICENSE.txt")
        characters = json.loads((package / "unicode.json").read_bytes())
        for style in styles:
            for subset in _SUBSETS:
                file = font_file(packages, name, subset, style)
                shutil.copy(file, folder)
                rules.append(
                    f'@font-face {{ font-family: "{family}"; font-style: {style}; '
                    f"font-weight: 100 900; font-display: swap; src: url(fonts/{file.name}); "
                    f"unicode-range: {characters[subset]}; }}\n"
                )
    return "".join(rules)
