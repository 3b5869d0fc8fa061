return function(me, them, turn, goal)
  return me + turn <= them
end
