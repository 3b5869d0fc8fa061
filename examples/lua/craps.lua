-- The pass line in craps: the smallest game here, and the one to read first.
--
--   astragal play craps.lua
--   astragal simulate craps.lua --games 10M      the pass line wins 244 times in 495

return {
  name = "craps",
  outcomes = { "win", "loss" },
  measures = { "throws" },

  play = function(rules, game)
    -- The first throw ends the game at once, or becomes the point.
    local point = game:roll("2d6")
    if point == 7 or point == 11 then
      return "win", { throws = 1 }
    elseif point == 2 or point == 3 or point == 12 then
      return "loss", { throws = 1 }
    end

    -- Then the point must come again before a 7.
    local throws, total = 1, nil
    repeat
      total = game:roll("2d6")
      throws = throws + 1
    until total == point or total == 7
    return total == point and "win" or "loss", { throws = throws }
  end,
}
