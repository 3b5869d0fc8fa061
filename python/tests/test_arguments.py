"""The forms that games, values and strategies can take."""

from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy
import pandas
import pytest

import astragal
from support import coin_race


@pytest.mark.parametrize("game", [*astragal.presets(), "race.lua", "mine.toml"])
def test_loaded_rules_are_the_same_game(game: str) -> None:
    coin_race()
    Path("mine.toml").write_text('base = "race.lua"\ngoal = 3\n')
    rules = astragal.load(Path(game))
    assert astragal.simulate(rules, 50, seed=1) == astragal.simulate(game, 50, seed=1)


def test_a_dict_can_be_edited_or_name_a_base() -> None:
    expected = astragal.simulate("rotla", 200, seed=1, set=["creatures.seeker.count=8"])
    edited = astragal.load("rotla")
    edited["creatures"]["seeker"]["count"] = 8
    assert edited == astragal.load("rotla", set={"creatures.seeker.count": 8})
    assert astragal.simulate(edited, 200, seed=1) == expected
    short = {"base": "rotla", "creatures": {"seeker": {"count": 8}}}
    assert astragal.simulate(short, 200, seed=1) == expected


@pytest.mark.parametrize(
    "luck", [numpy.float32(0.3), numpy.array(0.3), Decimal("0.3"), Fraction(3, 10), "30%"]
)
def test_numbers_of_any_kind_are_accepted(luck: object) -> None:
    game = coin_race()
    changes = {"luck": luck, "goal": numpy.uint8(4), "cursed": numpy.False_}
    result = astragal.simulate(game, numpy.int64(99), seed=numpy.int32(5), set=changes)
    assert result == astragal.simulate(game, 99.0, seed=5, set={"luck": 0.3, "goal": 4})


@pytest.mark.parametrize(
    "goals",
    [range(2, 5), (2, 3, 4), {4, 3, 2}, numpy.arange(2, 5), numpy.linspace(2, 4, 3), "2..4"],
)
def test_values_of_any_kind_are_swept(goals: object) -> None:
    result = astragal.sweep("pig-100", {"goal": goals}, games=10, seed=1)
    assert result == astragal.sweep("pig-100", {"goal": pandas.Series([2, 3, 4])}, games=10, seed=1)
    assert [point["settings"] for point in result["points"]] == [{"goal": n} for n in (2, 3, 4)]


@pytest.mark.parametrize("seed", [2**53 + 1, 2**63 - 1, -(2**63)])
def test_a_seed_keeps_all_its_digits(seed: int) -> None:
    result = astragal.simulate("rotla", 10, seed=seed)
    assert result["seed"] == seed
    assert int(result.to_pandas()["seed"][0]) == seed


def twelve(me: int, them: int, turn: int, goal: int) -> bool:
    return turn < 12


def test_a_function_plays_as_the_strategy_that_it_spells_out() -> None:
    def outcomes(second: object) -> object:
        changes = {"goal": 40, "second": second}
        return astragal.simulate("pig-100", 2000, seed=1, set=changes)["outcomes"]

    assert outcomes(twelve) == outcomes("hold:12") != outcomes("hold:13")


def test_no_command_is_offered_that_would_not_repeat_the_run() -> None:
    assert "astragal compare" in str(astragal.compare("pig", "pig-100", games=10))
    short = {"base": "pig", "goal": 20}
    assert "astragal compare" not in str(astragal.compare("pig", short, games=10))
    assert "astragal compare" not in str(astragal.compare("pig", tries={"first": twelve}, games=10))


def test_functions_can_duel_and_be_solved_against() -> None:
    game = astragal.load("pig-100", set={"goal": 30})
    lambdas = [lambda me, them, turn, goal, n=n: numpy.less(turn, n) for n in (5, 8)]
    functions = astragal.duel(game, twelve, lambdas).to_pandas()
    names = astragal.duel(game, "hold:12", "hold:5", "hold:8").to_pandas()
    assert list(functions["first"].unique()) == ["twelve().csv", "lambda().csv", "lambda_2().csv"]
    assert list(functions["first_wins"]) == pytest.approx(list(names["first_wins"]), abs=1e-9)
    best = astragal.solve(game, against="hold:12")["first_wins"]
    assert astragal.solve(game, against=twelve)["first_wins"] == pytest.approx(best, abs=1e-9)


def test_a_function_is_told_the_banks_the_turn_and_the_goal() -> None:
    positions: set[tuple[int, int, int, int]] = set()

    def record(me: int, them: int, turn: int, goal: int) -> bool:
        positions.add((me, them, turn, goal))
        return True

    astragal.duel("pig-100", record, set={"goal": 3})
    free = [(0, 1), (0, 2), (1, 1)]
    assert positions == {(me, them, turn, 3) for me, turn in free for them in range(3)}


def test_a_function_follows_a_goal_that_varies() -> None:
    def outcomes(second: object) -> list[object]:
        vary = {"goal": [20, 40], "second": [second]}
        points = astragal.sweep("pig-100", vary, games=500, seed=1, set={"goal": 5})["points"]
        return [point["result"]["outcomes"] for point in points]

    assert outcomes(twelve) == outcomes("hold:12")
