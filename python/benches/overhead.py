"""What Python and Dask cost, as two ratios from one run.

Each figure is the best of some rounds, and the two sides of a ratio take turns.
"""

import argparse
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from distributed import Client, LocalCluster

import astragal

GAME, SEED = "rotla", 1

Run = Callable[[int], str]
"""Plays so many games, and returns the result as JSON."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the command, built in the package's profile")
    parser.add_argument("--seconds", type=float, default=60, help="Dask's job (default: 60)")
    parser.add_argument("--rounds", type=int, default=1, help="of Dask's job (default: 1)")
    options = parser.parse_args()

    def command(games: int) -> str:
        words = f"simulate {GAME} --games {games} --seed {SEED} --threads 2 --format json"
        return subprocess.check_output([options.binary, *words.split()], encoding="utf-8")

    games = round(games_a_second() * options.seconds)
    ratio = race(games // 12, 5, {"command line": command, "Python": local})
    print(f"Python's speed over the command line's: {ratio:.3f} (aim: at least 0.95)\n")

    with two_workers() as cluster, Client(cluster) as client:

        def dask(games: int) -> str:
            return astragal.simulate(GAME, games, seed=SEED, executor=client).to_json()

        dask(1000)  # The workers import the package.
        ratio = race(games, options.rounds, {"two threads": local, "two Dask workers": dask})
    print(f"Dask's speed over two local threads': {ratio:.3f} (aim: at least 0.80)")


def local(games: int) -> str:
    return astragal.simulate(GAME, games, seed=SEED, threads=2).to_json()


def two_workers() -> LocalCluster:
    return LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )


def games_a_second() -> float:
    games = 10_000
    while (seconds := timed(local, games)[0]) < 0.5:
        games *= 2
    return games / seconds


def timed(run: Run, games: int) -> tuple[float, str]:
    start = time.perf_counter()
    result = run(games)
    return time.perf_counter() - start, result


def race(games: int, rounds: int, sides: dict[str, Run]) -> float:
    """The speed of the second of two `sides` over that of the first."""
    laps = [[timed(run, games) for run in sides.values()] for _ in range(rounds)]
    if len({result for lap in laps for _, result in lap}) != 1:
        raise SystemExit("the results differ")
    first, second = (min(lap[side][0] for lap in laps) for side in range(2))
    for name, seconds in zip(sides, [first, second], strict=True):
        print(f"{name:>16}: {games:,} games in {seconds:.2f} s")
    return first / second


if __name__ == "__main__":
    main()
