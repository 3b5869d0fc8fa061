"""The installed command, and some games to play."""

import shlex
import subprocess
import sysconfig
from pathlib import Path

ASTRAGAL = Path(sysconfig.get_path("scripts")) / "astragal"
PATIENCE = 120
"""Seconds after which something is taken to hang."""

COIN_RACE = """
return {
  name = "coin race",
  rules = { goal = 10, cursed = false, luck = 0.5 },
  outcomes = { "ahead", "behind" },
  measures = { "flips", "lead" },
  play = function(rules, game)
    local flips, heads = 0, 0
    while heads < rules.goal do
      flips = flips + 1
      if game:chance(rules.luck) then heads = heads + 1 end
    end
    if rules.cursed and flips > 30 then error("too many flips") end
    game:say("done after", flips, "flips")
    if flips > 2 * rules.goal then return "behind", { flips = flips } end
    return "ahead", { flips = flips, lead = rules.goal - flips / 2 }
  end,
}
"""


def coin_race() -> Path:
    """Writes a Lua game in the current folder."""
    path = Path("race.lua")
    path.write_text(COIN_RACE)
    return path


def run(line: str) -> subprocess.CompletedProcess[str]:
    """Runs `astragal` with the words of `line`."""
    words = [str(ASTRAGAL), *shlex.split(line)]
    return subprocess.run(words, capture_output=True, encoding="utf-8", timeout=PATIENCE)


def printed(line: str) -> str:
    """What `astragal` prints for `line`, which must succeed."""
    finished = run(line)
    assert finished.returncode == 0, finished.stderr
    return finished.stdout
