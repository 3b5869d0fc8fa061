-- Pig, for those who want a variant that Pig's own rule files cannot describe.
-- As it stands it is the built-in game, so the exact answer checks it:
--
--   astragal simulate pig.lua --games 1M
--   astragal duel pig hold:20 hold:12

-- The points of one turn for a player who holds at `enough`.
local function turn(game, enough)
  local points = 0
  repeat
    local face = game:roll("d6")
    if face == 1 then
      return 0
    end
    points = points + face
  until points >= enough
  return points
end

local SEATS = { "first", "second" }

return {
  name = "Pig in Lua",
  rules = {
    goal = 50, -- The score that wins
    holds_at = {
      first = 20, -- The turn's points at which the first player holds
      second = 12, -- The same for the second player
    },
  },
  outcomes = { "first_wins", "second_wins" },
  measures = { "turns" },

  play = function(rules, game)
    local banks, turns = { first = 0, second = 0 }, 0
    while true do
      local seat = SEATS[turns % 2 + 1]
      turns = turns + 1
      -- Reaching the goal wins at once, so nobody needs more than that.
      local enough = math.min(rules.holds_at[seat], rules.goal - banks[seat])
      banks[seat] = banks[seat] + turn(game, enough)
      game:say("The", seat, "player has", banks[seat])
      if banks[seat] >= rules.goal then
        return seat .. "_wins", { turns = turns }
      end
    end
  end,
}
