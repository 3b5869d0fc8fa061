"""The manual's examples run."""

import doctest
import re
from pathlib import Path
from typing import Any

import astragal

PAGE = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_walk_runs_in_order() -> None:
    names: dict[str, Any] = {}
    for cell in re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL):
        exec(cell, names)
    turns = names["games"].set_index("game")["turns"]
    assert turns[names["shortest"]] == turns.min()
    assert Path("seekers.html").exists()


def test_the_packages_docstring_runs() -> None:
    failed, attempted = doctest.testmod(astragal)
    assert attempted > failed == 0
