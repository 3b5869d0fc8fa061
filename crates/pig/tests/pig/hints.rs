//! Hints, the review, and the same game without a terminal.

use astragal_core::Seed;
use astragal_pig::{Coach, Ending, Event, Match, Pig, PlayOptions, Replay, Seat};
use astragal_results::Choice::{self, Hold, Roll};
use astragal_rules::Rules;
use serde_json::json;

use crate::dialog::play_with;
use crate::support::{assert_near, assert_refused, threads, variant};

const HINTS: PlayOptions = PlayOptions { hints: true, answers: false, colour: false };

fn coached(rules: &Rules) -> (Match, Coach) {
    let seated = Pig::default().seat(rules, &threads(1)).unwrap();
    let coach = seated.coach(&threads(1)).unwrap();
    (seated, coach)
}

/// A whole game, in which `choose` is given the turn's points and the best choice.
fn play_out(
    (seated, coach): &(Match, Coach),
    seed: i64,
    choose: fn(u32, Choice) -> Choice,
) -> (Replay, Vec<Choice>) {
    let mut choices = Vec::new();
    loop {
        let replay = seated.replay(Seed(seed), &choices, Some(coach), &threads(1)).unwrap();
        let Some(pending) = &replay.pending else { return (replay, choices) };
        assert!(replay.outcome.is_none() && replay.review.is_none());
        choices.push(choose(pending.turn, pending.hint.unwrap().best));
    }
}

fn timid(turn: u32, _: Choice) -> Choice {
    if turn < 6 { Roll } else { Hold }
}

#[test]
fn hints_are_the_chances_against_the_computers_own_strategy() {
    // With the seed 139, the first throws are 3, 3, 5, 6 and 4.
    let (seated, coach) = coached(&variant("pig-100", "second = 'optimal'"));
    let replay = seated.replay(Seed(139), &[Roll; 5], Some(&coach), &threads(1)).unwrap();
    let pending = replay.pending.unwrap();
    let hint = pending.hint.unwrap();
    assert_eq!((pending.turn, hint.best), (21, Hold));
    assert_near(hint.roll, 0.626246006017);
    assert_near(hint.hold, 0.626938636145);
    assert_near(replay.moments.last().unwrap().chance.unwrap(), hint.hold);

    let (output, _) = play_with(&variant("pig", ""), 1, b"\n\n", HINTS);
    assert!(output.ends_with(
        "turn\n\nYour chance to win: 70.93% if you roll, 61.57% if you hold. Best: roll\nRoll(Y/N)? "
    ));
}

#[test]
fn hints_only_add_lines_and_the_replay_is_the_terminals_game() {
    let rules = variant("two-dice-pig", "goal = 40");
    let (replay, choices) = play_out(&coached(&rules), 5, timid);
    let answers = choices.iter().map(|&choice| if choice == Roll { "y\n" } else { "n\n" });
    let input = format!("A\nB\n{}", answers.collect::<String>());
    let (plain, played) = play_with(&rules, 5, input.as_bytes(), PlayOptions::default());
    assert_eq!(replay.outcome, Some(played.unwrap().outcome));

    let throws = replay.moments.iter().filter_map(|moment| match &moment.event {
        Event::Throw { player, roll, turn, score, .. } => {
            assert_eq!(moment.banks[*player as usize], score - turn);
            Some(format!(
                "{} Roll: {roll} Turn: {turn} Score: {score}",
                ["A", "B"][*player as usize]
            ))
        }
        _ => None,
    });
    let lines = plain.lines().filter(|line| line.contains("Score"));
    assert!(throws.eq(lines.map(|line| line.trim_start_matches("Roll(Y/N)? "))));

    let (hinted, _) = play_with(&rules, 5, input.as_bytes(), HINTS);
    let (hints, rest): (Vec<_>, Vec<_>) =
        hinted.split_inclusive('\n').partition(|line| line.starts_with("Your chance"));
    assert_eq!(hints.len(), choices.len());
    assert_eq!(rest.concat(), format!("{plain}\n{}", replay.review.unwrap()));
}

#[test]
fn a_review_worked_out_on_paper() {
    // Piglet to 2 with the seed 42: heads, heads, tails, tails, heads, heads.
    // The computer always throws for the goal, so the person starts with 4/7.
    // Throwing at 1 wins 1/2 + 1/2 * 3/7 = 5/7, and holding wins 3/4 * 4/5 = 3/5.
    let (seated, coach) = coached(&variant("piglet", "goal = 2\nsecond = 'hold:2'"));
    let replay = seated.replay(Seed(42), &[Roll, Hold, Roll], Some(&coach), &threads(1)).unwrap();
    assert_eq!((replay.outcome, replay.banks), (Some(Ending::SecondWins), [1, 2]));
    let review = replay.review.unwrap();
    assert_near(review.cost, 5.0 / 7.0 - 3.0 / 5.0);
    assert_eq!(
        review.to_string(),
        "Review, in points of your chance to win

  At the start    57.14
  Luck           -45.71  the throws of both players
  Your choices   -11.43  2 of 3 were the best
  At the end       0.00

Costliest mistakes

  Turn 1, at 0 to 0 with 1 at stake: to hold cost 11.43
"
    );
}

#[test]
fn luck_evens_out_and_best_play_costs_nothing() {
    let changes = "goal = 25\nsecond = 'hold:8'
        throws.a = { all = 1, effect = 'wipe' }
        throws.b = { any = 1, effect = 'bust' }
        throws.c = { doubles = true, must_roll = true }";
    let game = coached(&variant("two-dice-pig", changes));
    let (mut luck, mut cost) = (0.0, 0.0);
    for seed in (0..1000).map(|index| index * 7_919_000_003) {
        let best = play_out(&game, seed, |_, best| best).0.review.unwrap();
        assert!(best.cost == 0.0 && best.mistakes.is_empty());

        let (replay, choices) = play_out(&game, seed, timid);
        let review = replay.review.unwrap();
        assert_eq!(review.end, f64::from(replay.outcome == Some(Ending::FirstWins)));
        assert_eq!(review.choices, choices.len());
        assert!(review.mistakes.is_sorted_by(|a, b| a.cost >= b.cost));
        assert_near(review.mistakes.iter().map(|mistake| mistake.cost).sum(), review.cost);
        for [before, after] in replay.moments.array_windows() {
            if matches!(after.event, Event::Turn { .. } | Event::Hold { player: Seat::Second, .. })
            {
                assert_near(after.chance.unwrap(), before.chance.unwrap());
            }
        }
        (luck, cost) = (luck + review.luck / 1000.0, cost + review.cost / 1000.0);
    }
    assert!(luck.abs() < 0.05 && cost > 0.1, "luck {luck}, cost {cost}");
}

#[test]
fn a_replay_is_plain_data_and_needs_no_coach() {
    let seated = Pig::default().seat(&variant("pig", "goal = 1e6"), &threads(1)).unwrap();
    assert_refused(seated.coach(&threads(1)), "too large to solve");
    let replay = seated.replay(Seed(42), &[Roll], None, &threads(1)).unwrap();
    let throw = json!({
        "event": "throw", "player": "first", "dice": [3], "roll": "3", "effect": null,
        "must_roll": false, "turn": 3, "score": 3, "banks": [0, 0], "chance": null,
    });
    let expected = json!({
        "goal": 1_000_000,
        "moments": [{ "event": "turn", "player": "first", "banks": [0, 0], "chance": null }, throw],
        "banks": [0, 0], "pending": { "turn": 3, "hint": null }, "outcome": null, "review": null,
    });
    assert_eq!(serde_json::to_value(replay).unwrap(), expected);
    let (_, coach) = coached(&variant("pig", ""));
    assert_refused(seated.replay(Seed(42), &[], Some(&coach), &threads(1)), "another game");
}
