-- A battle in Risk, fought until one side is gone. It shows rules, and single dice.
--
--   astragal sweep risk.lua --vary attackers=5..15
--   astragal compare risk.lua --try defender_wins_ties=false --try defence_dice=3

local function descending(a, b)
  return a > b
end

-- The faces of `count` dice, the highest first.
local function throw(game, count)
  local faces = game:dice(count .. "d6")
  table.sort(faces, descending)
  return faces
end

return {
  name = "Risk battle",
  rules = {
    attackers = 10, -- The armies that may fight, without the one that stays behind
    defenders = 10, -- The armies in the territory
    attack_dice = 3, -- The most dice that the attacker throws
    defence_dice = 2, -- The most dice that the defender throws
    defender_wins_ties = true, -- Who wins when two dice are equal
  },
  outcomes = { "conquered", "held" },
  measures = { "rounds", "attackers_left" },

  play = function(rules, game)
    assert(rules.attack_dice >= 1 and rules.defence_dice >= 1, "each side needs a die")
    local attackers, defenders, rounds = rules.attackers, rules.defenders, 0

    while attackers > 0 and defenders > 0 do
      rounds = rounds + 1
      local attack = throw(game, math.min(attackers, rules.attack_dice))
      local defence = throw(game, math.min(defenders, rules.defence_dice))
      for i = 1, math.min(#attack, #defence) do
        if attack[i] > defence[i] or (attack[i] == defence[i] and not rules.defender_wins_ties) then
          defenders = defenders - 1
        else
          attackers = attackers - 1
        end
      end
      game:say("Round", rounds, "leaves", attackers, "against", defenders)
    end

    if attackers > 0 then
      return "conquered", { rounds = rounds, attackers_left = attackers }
    end
    -- Leaving `attackers_left` out makes its mean that of the conquests alone.
    return "held", { rounds = rounds }
  end,
}
