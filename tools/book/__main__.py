"""Build the web book in _build/html. A warning or a broken internal link fails the build."""

import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.book", description=__doc__)
    parser.add_argument(
        "--repository", metavar="URL", help="the public address, for Binder's launch buttons"
    )
    parser.add_argument("--branch", default="main", help="what Binder launches (default: main)")
    parser.add_argument("--out", type=Path, default=ROOT / "_build" / "html", metavar="DIR")
    options = parser.parse_args()
    site = options.out
    try:
        from tools.book.site import build

        build(ROOT / "notebooks", site, options.repository, options.branch)
    except ModuleNotFoundError as error:
        sys.exit(f"{error}. Run python start.py book, or install requirements-dev.txt.")
    except (ValueError, OSError) as error:
        sys.exit(f"The book was not built. {error}")
    print(f"The book is at {site / 'index.html'}")


if __name__ == "__main__":
    main()
