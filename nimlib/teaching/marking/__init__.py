"""Marking handed-in notebooks.

In the command's own process, `report.py` is the place to start. It finds the notebooks
(`hand_ins.py`, `archives.py`), has each one run (`rerunning.py`), matches them to the class list
(`students.py`) and makes the table (`table.py`).

Each notebook runs in a process of its own, which starts in `runner.py`. That decides what to run
(`plan.py`, `cell_code.py`), shuts itself in (`guarding.py`, `confining.py`), and judges the answers
(`examiner.py`, `rules.py`, `history.py`, `calls.py`).
"""
