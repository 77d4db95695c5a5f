"""`python -m nimlib` is the `nim-course` command."""

import os
import sys

if __name__ == "__main__":
    # -m puts the current folder on the path. In a folder of hand-ins, a student's random.py would
    # then be imported in place of Python's.
    sys.path[:] = [entry for entry in sys.path if entry != os.getcwd()]
    from nimlib.cli import main

    raise SystemExit(main())
