"""The lessons in Google Colab.

Colab opens notebooks only from GitHub. So `python -m tools.colab` makes a copy of each lesson that
sets itself up, and the book's workflow publishes the copies on a branch of their own.

The copies are no part of the site, so the book's builder needs only `link`.
"""

from tools.colab.addresses import link

__all__ = ["link"]
