"""The experiments, which work for any game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any

from astragal import _native
from astragal._errors import InputError
from astragal._order import flattened, order
from astragal._result import Result
from astragal._run import run
from astragal._types import (
    Count,
    Game,
    Number,
    Path,
    Progress,
    ScriptLimits,
    Seed,
    Settings,
    Workers,
)

if TYPE_CHECKING:
    from typing_extensions import Unpack


def simulate(
    game: Game,
    games: Count | None = None,
    *,
    seed: Seed | None = None,
    set: Settings | None = None,
    precision: Number | None = None,
    shard: str | None = None,
    threads: Count | None = None,
    progress: Progress = False,
    executor: Workers | None = None,
    **limits: Unpack[ScriptLimits],
) -> Result:
    """Plays many games, 100,000 unless told, and reports how they went.

    With `precision`, it stops once every outcome's interval has at most that half-width, and
    `games` is a cap. `shard="2/8"` plays the second of eight runs of the games, for `merge`.
    """
    options = dict(games=games, seed=seed, precision=precision, shard=shard, **limits)
    return run(
        order("simulate", game=game, set=set, threads=threads, **options), progress, executor
    )


def compare(
    game: Game,
    *others: Game | Iterable[Game],
    tries: Settings | Iterable[Mapping[str, Any] | str] | None = None,
    games: Count | None = None,
    seed: Seed | None = None,
    set: Settings | None = None,
    threads: Count | None = None,
    progress: Progress = False,
    executor: Workers | None = None,
    **limits: Unpack[ScriptLimits],
) -> Result:
    """Plays the same games under several rules, and reports how each differs from the first.

    The variants are the `others`, then the `tries`. Each of those is a dict of changes to the
    first game, as `--try` is: `tries=[{"goal": 50}, {"goal": 50, "second": "optimal"}]`.
    """
    variants = {"others": flattened(others), "try": None if tries is None else flattened([tries])}
    options = dict(games=games, seed=seed, **variants, **limits)
    return run(order("compare", game=game, set=set, threads=threads, **options), progress, executor)


def sweep(
    game: Game,
    vary: Settings,
    *,
    games: Count | None = None,
    seed: Seed | None = None,
    set: Settings | None = None,
    threads: Count | None = None,
    progress: Progress = False,
    executor: Workers | None = None,
    **limits: Unpack[ScriptLimits],
) -> Result:
    """Simulates every combination of some values, with `games` games for each.

    `vary` gives each key a list, a range, an array, or text such as `"0..1:0.25"`. The last key
    changes fastest.
    """
    options = dict(vary=vary, games=games, seed=seed, **limits)
    return run(order("sweep", game=game, set=set, threads=threads, **options), progress, executor)


def impact(
    game: Game,
    metric: str | None = None,
    *,
    step: Settings | None = None,
    games: Count | None = None,
    seed: Seed | None = None,
    set: Settings | None = None,
    threads: Count | None = None,
    progress: Progress = False,
    **limits: Unpack[ScriptLimits],
) -> Result:
    """Moves each numeric rule a step down and a step up, and ranks them by their effect.

    `metric` is an outcome or a measure. A step is 1, or 0.05 for a chance, unless `step` gives
    another for that key.
    """
    options = dict(metric=metric, step=step, games=games, seed=seed, **limits)
    return run(order("impact", game=game, set=set, threads=threads, **options), progress)


def tune(
    game: Game,
    vary: Settings,
    target: Settings,
    *,
    tolerance: Number | None = None,
    save: Path | None = None,
    games: Count | None = None,
    seed: Seed | None = None,
    set: Settings | None = None,
    threads: Count | None = None,
    progress: Progress = False,
    **limits: Unpack[ScriptLimits],
) -> Result:
    """Searches the values in `vary` for rules that meet every target.

    `target` is `{"first_wins": 0.5}`, or a list such as `["first_wins=50%", "turns.p90<=40"]`.
    `games` is the most for one candidate. `save` names a `.toml` file for the rules it finds.
    """
    options = dict(vary=vary, target=target, tolerance=tolerance, games=games, seed=seed, **limits)
    return run(order("tune", game=game, set=set, threads=threads, save=save, **options), progress)


def merge(*shards: Result | Path | Iterable[Result | Path]) -> Result:
    """Joins shards, as results or as saved files, into the result that one run gives."""
    named = []
    for place, shard in enumerate(flattened(shards), start=1):
        if isinstance(shard, Result):
            named.append((f"result {place}", shard._report))
        elif isinstance(shard, str | PathLike):
            named.append((str(shard), _native.Report.open(shard)))
        else:
            raise InputError(f"a shard is a result or a path, not a {type(shard).__name__}")
    return Result(_native.Report.merge(named))
