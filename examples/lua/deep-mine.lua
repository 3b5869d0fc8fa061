-- Deep Mine, a push-your-luck game for two to six players. It asks whether the seats are fair.
--
-- On your turn you dig by throwing dice. A 5 or a 6 is a gem, and a 1 is a crack in the roof. After
-- each throw you may climb out and bank your gems, or dig again. With too many cracks the roof
-- falls, and the turn's gems are lost.
--
--   astragal sweep deep-mine.lua --vary players=2..6
--   astragal compare deep-mine.lua --try equal_turns=false
--   astragal sweep deep-mine.lua --vary first_player_stops_at=1..8

local SEATS = { "seat_1", "seat_2", "seat_3", "seat_4", "seat_5", "seat_6" }

-- The gems that a player brings out of one turn, or nil if the roof falls.
local function dig(rules, game, wanted)
  local gems, cracks = 0, 0
  repeat
    for _, face in ipairs(game:dice(rules.dice)) do
      if face >= 5 then
        gems = gems + 1
      elseif face == 1 then
        cracks = cracks + 1
      end
    end
    if cracks >= rules.cracks then
      return nil
    end
  until gems >= wanted
  return gems
end

-- The seats that have the most gems.
local function leaders(banks)
  local most, seats = math.max(table.unpack(banks)), {}
  for seat, bank in ipairs(banks) do
    if bank == most then
      table.insert(seats, seat)
    end
  end
  return seats
end

return {
  name = "Deep Mine",
  rules = {
    players = 4, -- From 2 to 6
    goal = 15, -- The gems that end the game
    dice = "3d6", -- One dig
    cracks = 3, -- The cracks that bring the roof down
    equal_turns = true, -- The last round is played to its end
    first_player_stops_at = 4, -- The gems with which the first player climbs out
    others_stop_at = 4, -- The gems with which the others climb out
  },
  outcomes = SEATS,
  measures = { "rounds", "cave_ins", "first_player_lead" },

  play = function(rules, game)
    -- A script checks its own rules. The message reaches the user, with this line.
    assert(SEATS[rules.players] and rules.players >= 2, "Deep Mine is for 2 to 6 players")
    local banks, rounds, cave_ins, over = {}, 0, 0, false
    for seat = 1, rules.players do
      banks[seat] = 0
    end

    while not over do
      rounds = rounds + 1
      for seat = 1, rules.players do
        local wanted = seat == 1 and rules.first_player_stops_at or rules.others_stop_at
        local gems = dig(rules, game, math.min(wanted, rules.goal - banks[seat]))
        if gems then
          banks[seat] = banks[seat] + gems
          game:say("Player", seat, "banks", gems, "and the banks are", banks)
        else
          cave_ins = cave_ins + 1
          game:say("The roof falls on player", seat)
        end
        over = over or banks[seat] >= rules.goal
        if over and not rules.equal_turns then
          break
        end
      end
    end

    -- A tie is settled by lot. A measure may be negative, as the lead is when another player wins.
    local lead = banks[1] - math.max(table.unpack(banks, 2))
    return SEATS[game:pick(leaders(banks))],
      { rounds = rounds, cave_ins = cave_ins, first_player_lead = lead }
  end,
}
