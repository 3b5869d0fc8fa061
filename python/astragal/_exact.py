"""Pig, solved exactly.

A strategy is a name such as `"hold:20"`, the path of a `.lua` or `.csv` file, or a function of
`(me, them, turn, goal)` that returns whether to throw again.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from astragal._order import flattened, order
from astragal._result import Result
from astragal._run import run
from astragal._types import Count, Game, Path, Progress, ScriptLimits, Settings, Strategy

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    game: Game,
    *,
    at: Iterable[Count] | None = None,
    against: Strategy | None = None,
    policy: Path | None = None,
    set: Settings | None = None,
    threads: Count | None = None,
    progress: Progress = False,
    **limits: Unpack[ScriptLimits],
) -> Result:
    """Finds the best way to play a game of Pig, and the first player's chance.

    `at=(me, them, turn)` also judges that choice. With `against`, it finds the best reply to that
    strategy. `policy` names a `.csv` file for the whole of the solved strategy.
    """
    options = dict(at=at, against=against, policy=policy, **limits)
    return run(order("solve", game=game, set=set, threads=threads, **options), progress)


def duel(
    game: Game,
    *strategies: Strategy | Iterable[Strategy],
    set: Settings | None = None,
    threads: Count | None = None,
    progress: Progress = False,
    **limits: Unpack[ScriptLimits],
) -> Result:
    """Works out the chance of every Pig strategy against every other, and ranks them.

    A strategy is a name such as `"hold:20"`, a `.lua` or `.csv` file, a folder of those, or a
    function of `(me, them, turn, goal)` that returns whether to throw again.
    """
    options = {"strategies": flattened(strategies), **limits}
    return run(order("duel", game=game, set=set, threads=threads, **options), progress)
