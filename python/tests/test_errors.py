"""Bad input and failures raise typed exceptions, with the command line's words."""

import itertools
import pickle
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

import astragal
from astragal import InputError, RunError
from support import PATIENCE, coin_race, run

FAULTS: dict[str, Callable[[], object]] = {
    "simulate rotal": lambda: astragal.simulate("rotal"),
    "simulate missing.toml": lambda: astragal.simulate(Path("missing.toml")),
    "simulate rotla --set creatures.seker.count=1": lambda: astragal.simulate(
        "rotla", set={"creatures.seker.count": 1}
    ),
    "simulate rotla --shard 1/2": lambda: astragal.simulate("rotla", shard="1/2"),
    "sweep pig-100 --vary goal=0,1": lambda: astragal.sweep("pig-100", {"goal": [0, 1]}),
    "solve rotla": lambda: astragal.solve("rotla"),
    "simulate race.lua --seed 1 --set cursed=true": lambda: astragal.simulate(
        "race.lua", seed=1, set={"cursed": True}
    ),
    "simulate race.lua --seed 1 --script-steps 30": lambda: astragal.simulate(
        "race.lua", seed=1, script_steps=30
    ),
}


@pytest.mark.parametrize("line", FAULTS)
def test_the_message_and_the_kind_are_the_command_lines(line: str) -> None:
    coin_race()
    finished = run(line)
    with pytest.raises({1: RunError, 2: InputError}[finished.returncode]) as raised:
        FAULTS[line]()
    assert f"error: {raised.value}\n" == finished.stderr


def test_an_error_keeps_its_place_when_pickled() -> None:
    Path("mine.toml").write_text('base = "pig-100"\n\ngoal = -5\n')
    with pytest.raises(ValueError, match="goal") as raised:
        astragal.load("mine.toml")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (type(copy), str(copy)) == (InputError, str(raised.value))
    assert (copy.key, copy.file, copy.line, copy.game) == ("goal", "mine.toml", 3, None)


def endless_table() -> dict[str, Any]:
    table: dict[str, Any] = {}
    table["again"] = table
    return table


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"games": -1}, "not a count"),
        ({"games": 1.5}, "not a count"),
        ({"games": True}, "`games`"),
        ({"games": float("nan")}, "finite"),
        ({"games": 10**5000}, "too large"),
        ({"seed": 2**63}, "`seed`"),
        ({"seed": object()}, "type object"),
        ({"threads": 0}, "at least 1"),
        ({"threads": 10**9}, "at most"),
        ({"sed": 1}, "did you mean `seed`"),
        ({"set": {"goal": None}}, "goal"),
        ({"set": {"goal": b"5"}}, "type bytes"),
        ({"set": {"goal": "\ud800"}}, "cannot read"),
        ({"set": {"goal": itertools.count()}}, "limit of 1,000,000"),
        ({"set": endless_table()}, "nested"),
        ({"progress": "yes"}, "`progress`"),
        ({"executor": "tcp://127.0.0.1:1"}, "not a str"),
    ],
)
def test_a_bad_argument_is_named(keywords: dict[str, Any], message: str) -> None:
    with pytest.raises(InputError, match=message):
        astragal.simulate("pig-100", **keywords)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: astragal.play("rotla", 0), "at least 1"),
        (lambda: astragal.each("rotla", "1B"), "past the limit"),
        (lambda: astragal.simulate("rotla", 1).save("result.xlsx"), "which format"),
        (lambda: astragal.solve("pig-100", policy="rules.toml"), r"\.csv file"),
        (lambda: astragal.merge(astragal.solve("pig", set={"goal": 5})), "not a simulation"),
        (lambda: astragal.load("missing.json"), "cannot read missing.json"),
        (lambda: astragal.duel("rotla", lambda *_: True), "only be a strategy of Pig"),
        (lambda: astragal.duel("pig-100", lambda *_: None), "turn = 1: it returned None"),
    ],
)
def test_a_bad_call_is_refused(call: Callable[[], object], message: str) -> None:
    with pytest.raises(InputError, match=message):
        call()


def test_a_strategy_that_raises_is_named_with_the_position() -> None:
    def brittle(me: int, them: int, turn: int, goal: int) -> bool:
        return 1 / (turn - 4) < 0

    with pytest.raises(RunError, match=r"brittle\(\): with me = 0, them = 0, turn = 4") as raised:
        astragal.duel("pig-100", brittle)
    assert isinstance(raised.value.__cause__, ZeroDivisionError)


def test_the_package_works_without_its_extras() -> None:
    program = """
import sys
sys.modules.update(pandas=None, numpy=None, distributed=None, typing_extensions=None)
import astragal
result = astragal.simulate("rotla", 10)
print(result["games"])
result.to_pandas()
"""
    words = [sys.executable, "-c", program]
    finished = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE)
    assert finished.stdout == "10\n"
    assert "pip install pandas" in finished.stderr
