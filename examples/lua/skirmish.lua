-- A hero against a band of goblins, with hit points, armour, advantage and critical hits.
-- It shows nested rules, and dice that are rules themselves.
--
--   astragal impact skirmish.lua --metric victory
--   astragal compare skirmish.lua --try hero.advantage=false --try hero.damage=2d6+3
--   astragal tune skirmish.lua --vary hero.hit_points=10..60 --target victory=90% --tolerance 0.02

local function fighter(name, kind)
  return { name = name, kind = kind, hit_points = kind.hit_points }
end

local function attack(game, attacker, target)
  local kind = attacker.kind
  -- Advantage is the higher of two dice.
  local die = game:roll(kind.advantage and "2d20kh1" or "d20")
  if die == 1 or (die < 20 and die + kind.to_hit < target.kind.armour) then
    game:say(attacker.name, "misses")
    return
  end

  local damage = game:roll(kind.damage)
  if die == 20 then
    -- A critical hit throws the dice again. `game:dice` gives them without the bonus.
    for _, face in ipairs(game:dice(kind.damage)) do
      damage = damage + face
    end
  end
  target.hit_points = math.max(0, target.hit_points - damage)
  game:say(attacker.name, "deals", damage, "and leaves", target.name, "with", target.hit_points)
end

return {
  name = "skirmish",
  rules = {
    round_limit = 50, -- After this many rounds both sides give up
    hero = {
      hit_points = 28,
      armour = 16, -- What an attack must reach
      to_hit = 5, -- Added to the attack die
      damage = "1d8+3",
      advantage = true, -- Attacks with the higher of two dice
    },
    goblins = {
      count = 3,
      hit_points = 7,
      armour = 15, -- What an attack must reach
      to_hit = 4, -- Added to the attack die
      damage = "1d6+2",
      advantage = false, -- Attacks with the higher of two dice
    },
  },
  outcomes = { "victory", "defeat", "standoff" },
  measures = { "rounds", "hit_points_left" },

  play = function(rules, game)
    local hero, goblins = fighter("Hero", rules.hero), {}
    local order = { hero }
    for i = 1, rules.goblins.count do
      goblins[i] = fighter("Goblin " .. i, rules.goblins)
      table.insert(order, goblins[i])
    end
    game:shuffle(order)

    for round = 1, rules.round_limit do
      game:say("Round", round)
      for _, actor in ipairs(order) do
        if actor ~= hero and actor.hit_points > 0 then
          attack(game, actor, hero)
        elseif actor == hero and #goblins > 0 then
          attack(game, hero, goblins[1])
          if goblins[1].hit_points == 0 then
            table.remove(goblins, 1)
          end
        end

        if hero.hit_points <= 0 then
          return "defeat", { rounds = round }
        elseif #goblins == 0 then
          return "victory", { rounds = round, hit_points_left = hero.hit_points }
        end
      end
    end
    return "standoff", { rounds = rules.round_limit }
  end,
}
