return {
  name = "<img src=x>",
  rules = { ["<img src=y>"] = 7 },
  outcomes = { "<img src=x>", "low" },
  measures = { "<img src=y>" },
  play = function(rules, game)
    local total = game:roll("2d6")
    game:say("<img src=x> throws", total)
    return total >= rules["<img src=y>"] and "<img src=x>" or "low", { ["<img src=y>"] = total }
  end,
}
