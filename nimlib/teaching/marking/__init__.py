"""Marking handed-in notebooks. `table.py` is where it starts."""
