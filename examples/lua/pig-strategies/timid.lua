-- Banks anything worth 8 or more. It seldom loses much, and seldom wins.

return function(me, them, turn, goal)
  return turn < 8
end
