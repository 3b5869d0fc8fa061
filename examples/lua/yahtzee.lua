-- The chance of a Yahtzee, for a player who keeps the most frequent face and throws the rest again.
--
--   astragal simulate yahtzee.lua --precision 0.0005
--   astragal sweep yahtzee.lua --vary throw_limit=1..12

-- The face that is most frequent in `hand`, and how often it is there.
local function most_frequent(hand)
  local counts, best = {}, hand[1]
  for _, face in ipairs(hand) do
    counts[face] = (counts[face] or 0) + 1
    if counts[face] > counts[best] then
      best = face
    end
  end
  return best, counts[best]
end

return {
  name = "Yahtzee",
  rules = {
    dice = 5, -- How many dice must be alike
    sides = 6, -- The sides of each die
    throw_limit = 3, -- The throws in a turn
  },
  outcomes = { "yahtzee", "miss" },
  measures = { "throws", "alike" },

  play = function(rules, game)
    local face, alike, throws = nil, 0, 0
    while alike < rules.dice and throws < rules.throw_limit do
      throws = throws + 1
      -- Dice are text, so they can be put together with `..`.
      local hand = game:dice((rules.dice - alike) .. "d" .. rules.sides)
      for _ = 1, alike do
        table.insert(hand, face)
      end
      face, alike = most_frequent(hand)
      game:say("Keeps", alike, "of the face", face)
    end
    return alike == rules.dice and "yahtzee" or "miss", { throws = throws, alike = alike }
  end,
}
