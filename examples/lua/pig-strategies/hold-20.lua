-- A Pig strategy returns true to throw again, and false to hold. It is told its own bank, the other
-- bank, the turn's points and the score that wins. Rank this whole folder with:
--
--   astragal duel pig-100 pig-strategies
--
-- This one is the built-in `hold:20`. At 20 points a throw loses as much as it gains, on average.

---@type astragal.Strategy
return function(me, them, turn, goal)
  return turn < 20
end
