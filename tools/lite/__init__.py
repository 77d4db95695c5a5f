"""The lessons in JupyterLite: a static folder in which they run with no server."""

from tools.lite.site import build

__all__ = ["build"]
