-- Plans to win in four good turns, and shares what is still needed among those that are left.

return function(me, them, turn, goal)
  local turns_left = 4 - math.floor(4 * me / goal)
  return turn < (goal - me) / turns_left
end
