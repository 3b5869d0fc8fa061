-- Risks more when behind and less when ahead, and stakes everything once the other is nearly there.

local USUAL = 21
local NEARLY_THERE = 20

return function(me, them, turn, goal)
  if goal - them <= NEARLY_THERE then
    return true
  end
  return turn < USUAL + (them - me) / 6
end
