"""Finding a repeat in a long table of values, in linear time."""


def last_repeat(values: list[int], window: int) -> tuple[int, int] | None:
    """Find the most recent earlier copy of the last `window` values, or return None.

    The result is (start, shift), where values[n + shift] == values[n] for every n from `start` on.
    """
    if window >= len(values):
        return None
    text = "".join(map(chr, reversed(values)))  # str.find takes linear time
    shift = text.find(text[:window], 1)
    if shift < 0:
        return None
    start = len(values) - window - shift
    while start > 0 and values[start - 1] == values[start - 1 + shift]:
        start -= 1
    return start, shift
