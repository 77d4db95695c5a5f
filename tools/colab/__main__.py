"""Make the copies of the lessons that Google Colab opens."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.colab.addresses import copies_branch
from tools.colab.copies import write_copies
from tools.colab.publishing import publish

ROOT = Path(__file__).resolve().parents[2]


def make(options: argparse.Namespace) -> str:
    """Write or publish the copies, and return a report."""
    if options.out:
        write_copies(ROOT / "notebooks", options.out, options.repository, options.branch)
        return f"The copies are in {options.out}"
    with TemporaryDirectory() as scratch:
        write_copies(ROOT / "notebooks", Path(scratch), options.repository, options.branch)
        if publish(Path(scratch), ROOT, options.branch):
            return f"The copies are now on the branch {copies_branch(options.branch)}."
    return f"The copies on the branch {copies_branch(options.branch)} were already up to date."


def main() -> None:
    parser = argparse.ArgumentParser("python -m tools.colab", description=__doc__)
    parser.add_argument(
        "--repository", required=True, metavar="URL", help="the course's address on GitHub"
    )
    parser.add_argument("--branch", default="main", help="what the copies install (default: main)")
    destination = parser.add_mutually_exclusive_group(required=True)
    destination.add_argument("--out", type=Path, metavar="DIR", help="write them in a new folder")
    destination.add_argument(
        "--publish", action="store_true", help="push them to the branch colab-BRANCH of origin"
    )
    try:
        print(make(parser.parse_args()))
    except (ValueError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
