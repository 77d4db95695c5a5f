"""Advice about an error that isn't the answer's fault, from code that knows the notebook."""

from collections.abc import Callable

advisers: list[Callable[[BaseException | None], str | None]] = []
"""Each returns a line of advice if it can explain the error, as when a cell above wasn't run."""


def advice_for(error: BaseException | None) -> str | None:
    for adviser in advisers:
        if advice := adviser(error):
            return advice
    return None
