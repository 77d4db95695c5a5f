"""What a click does, as plain Python. Only `host` and `notebook` know ipywidgets."""
