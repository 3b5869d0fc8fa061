"""Carrying out an order, here or elsewhere."""

from astragal import _native
from astragal._progress import reporting
from astragal._result import Result
from astragal._types import Progress, Workers


def run(order: _native.Order, progress: Progress, executor: "Workers | None" = None) -> Result:
    """The result of `order`."""
    with reporting(progress) as report:
        if executor is None:
            return Result(order.run(report))
        # Imported here, since the command line would pay for `concurrent.futures` at every start.
        from astragal._cluster import distribute

        return Result(distribute(order, executor, report))
