"""What each click does, in plain Python. Only `host`, `keeping` and `notebook` need Jupyter."""
