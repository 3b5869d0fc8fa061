"""Showing how far a long call has come."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from astragal._errors import InputError
from astragal._types import Progress, Report

BAR_WIDTH = 28
SECONDS_BETWEEN_DRAWS = 0.2


@contextmanager
def reporting(progress: Progress) -> Iterator[Report | None]:
    """The function to tell of progress, if any is wanted."""
    if callable(progress):
        yield progress
    elif progress is True:
        bar = _Bar()
        try:
            yield bar.draw
        finally:
            bar.clear()
    elif not progress:
        yield None
    else:
        raise InputError("`progress` must be True, False or a function of (done, total)")


class _Bar:
    """One line that is drawn over itself, which terminals and notebooks both understand."""

    def __init__(self) -> None:
        self._drawn_at = time.monotonic()
        self._width = 0

    def draw(self, done: int, total: int) -> None:
        if time.monotonic() - self._drawn_at < SECONDS_BETWEEN_DRAWS:
            return
        share = min(done / total, 1)
        line = f"[{'#' * int(share * BAR_WIDTH):{BAR_WIDTH}}] {share:4.0%}  {done:,} of {total:,}"
        self._drawn_at, self._width = time.monotonic(), max(self._width, len(line))
        print(f"\r{line:{self._width}}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._width:
            print(f"\r{'':{self._width}}\r", end="", file=sys.stderr, flush=True)
