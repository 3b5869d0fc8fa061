//! The same bytes on any threads and over shards, whatever a script does.

use astragal::results::Simulation;
use astragal::{Design, ShardId, SimulateOptions};

use crate::{load_among, options, threads};

const GAMES: u64 = 6000;

/// Keeps everything that it should not, but only now and then, so that threads differ in when.
const CARELESS: &str = r#"
math.randomseed(42)
local calls, deck, seen = 0, { 1, 2, 3, 4, 5 }, {}
total = 0
return {
  rules = { bonus = 1, weights = { a = 1, b = 2, c = 3 } },
  outcomes = { "odd", "even" },
  measures = { "score" },
  play = function(rules, game)
    calls = calls + 1
    if game:chance(0.001) then
      total = total + math.random(10)
      rules.bonus = rules.bonus + 1
      rules.weights.d = 4
      seen[#seen + 1] = tostring(deck)
      game:shuffle(deck)
    end
    local bag, score = {}, calls + total + rules.bonus + deck[1] + #seen
    for name, weight in pairs(rules.weights) do
      bag[name .. math.random(100)] = weight
    end
    for _, weight in pairs(bag) do
      score = score * 2 + weight * math.random(6)
    end
    return score % 2 == 1 and "odd" or "even", { score = score / 7 - 20 }
  end,
}"#;

fn script(text: &str) -> Design {
    load_among("game.lua", &[("game.lua", text)])
}

fn shard(design: &Design, index: u64) -> (String, Simulation) {
    let options = SimulateOptions { shard: Some(ShardId { index, of: 3 }), ..options(GAMES) };
    (format!("shard {index}"), astragal::simulate(design, &options, &threads(2)).unwrap())
}

#[test]
fn threads_and_shards_give_the_same_bytes() {
    let design = script(CARELESS);
    let bytes = |result: Simulation| serde_json::to_string(&result).unwrap();
    let on = |count| bytes(astragal::simulate(&design, &options(GAMES), &threads(count)).unwrap());
    let one = on(1);
    assert_eq!(on(2), one);
    assert_eq!(on(7), one);
    assert_eq!(bytes(astragal::merge([3, 1, 2].map(|index| shard(&design, index))).unwrap()), one);
}

#[test]
fn merge_notices_an_edit() {
    let (design, edited) = (script(CARELESS), script(&CARELESS.replace("/ 7", "/ 8")));
    let error = astragal::merge([shard(&design, 1), shard(&design, 2), shard(&edited, 3)]);
    assert!(error.unwrap_err().to_string().contains("script"));
}

#[test]
fn the_lowest_game_that_fails_is_named() {
    let ending = |rare: &str| {
        script(&format!(
            "return {{ outcomes = {{ 'usual', 'rare' }}, play = function(_, game)\n\
             return game:chance(0.001) and '{rare}' or 'usual' end }}"
        ))
    };
    let lowest = crate::simulate(&ending("rare"), 20_000).outcomes["rare"].examples[0];
    for count in [1, 5] {
        let error =
            astragal::simulate(&ending("?"), &options(20_000), &threads(count)).unwrap_err();
        assert_eq!((error.game(), error.place().unwrap().line), (Some(lowest), 2));
    }
}
