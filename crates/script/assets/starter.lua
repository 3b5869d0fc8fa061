-- A game for Astragal: throw dice to reach a goal before the turns run out.
-- Change anything you like, and try these with the name of this file:
--
--   astragal play game.lua                        watch one game
--   astragal simulate game.lua                    how often is it won, and how long does it take?
--   astragal sweep game.lua --vary goal=20..40:5  the same for several goals
--   astragal impact game.lua --metric win         which rule matters most?
--   astragal tune game.lua --vary goal=10..60 --target win=50% --tolerance 0.03
--   astragal new --types astragal.d.lua           let your editor complete `game:`

---@type astragal.Script
return {
  name = "race to the goal",

  -- What --set, --vary and --try can change: numbers, true or false, text, and tables of those.
  rules = {
    goal = 30, -- The score that wins
    turn_limit = 5, -- How many turns there are
    dice = "2d6", -- What a turn scores, such as 3d6+2, 4d6kh3 or d6!
    mishap = 0.1, -- The chance that a turn scores nothing
  },

  -- Every way that a game can end.
  outcomes = { "win", "loss" },

  -- Numbers to average over the games. Put the length of the game first.
  measures = { "turns", "score" },

  -- Plays one game from start to end. Nothing that it changes reaches the next game.
  -- Beside those below, there are game:dice("3d6"), game:pick(list) and game:shuffle(list).
  play = function(rules, game)
    local score, turns = 0, 0
    while score < rules.goal and turns < rules.turn_limit do
      turns = turns + 1
      if game:chance(rules.mishap) then
        game:say("Turn", turns, "is lost to a mishap") -- shown by `play` only
      else
        score = score + game:roll(rules.dice)
        game:say("Turn", turns, "brings the score to", score)
      end
    end

    -- Return one of the outcomes, and the measures. A measure may be left out.
    local outcome = score >= rules.goal and "win" or "loss"
    return outcome, { turns = turns, score = score }
  end,
}
