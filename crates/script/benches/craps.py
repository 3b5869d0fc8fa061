"""The loop of craps.lua in plain Python. Prints games a second, and the share that were won."""

import random
import sys
import time
from collections.abc import Callable


def play_plainly() -> tuple[bool, int]:
    """One game, with dice as most people would throw them."""
    point = random.randint(1, 6) + random.randint(1, 6)
    if point in (7, 11):
        return True, 1
    if point in (2, 3, 12):
        return False, 1
    throws = 1
    while True:
        total = random.randint(1, 6) + random.randint(1, 6)
        throws += 1
        if total in (point, 7):
            return total == point, throws


def play_tuned(draw: Callable[[], float] = random.random) -> tuple[bool, int]:
    """One game, with the quickest dice that Python has."""
    point = int(draw() * 6) + int(draw() * 6) + 2
    if point in (7, 11):
        return True, 1
    if point in (2, 3, 12):
        return False, 1
    throws = 1
    while True:
        total = int(draw() * 6) + int(draw() * 6) + 2
        throws += 1
        if total in (point, 7):
            return total == point, throws


def main(style: str, games: int) -> None:
    play = {"plain": play_plainly, "tuned": play_tuned}[style]
    wins = all_throws = 0
    start = time.process_time()
    for _ in range(games):
        won, throws = play()
        wins += won
        all_throws += throws
    print(games / (time.process_time() - start), wins / games)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
