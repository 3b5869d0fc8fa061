-- Draws on the stream in every way that a script can.
return {
  rules = { luck = 0.3 },
  outcomes = { "lucky", "unlucky" },
  measures = { "total" },
  play = function(rules, game)
    local cards = { 1, 2, 3, 4 }
    game:shuffle(cards)
    local total = game:roll("4d6kh3+d6!-4dF") + game:dice("2d%")[2] + cards[1] + game:pick(cards)
    total = total + math.random(3) + math.random()
    return game:chance(rules.luck) and "lucky" or "unlucky", { total = total }
  end,
}
