//! `solve`: its answers in hard cases, and its refusals.

use astragal_core::{ErrorKind, Result};
use astragal_pig::{Answer, Pig, SolveOptions};
use astragal_results::Choice;
use astragal_rules::Rules;

use crate::support::{
    assert_near, assert_refused, duel, parse_with, preset, solve, solve_at, threads, variant,
};

fn try_solve(rules: &Rules, options: &SolveOptions) -> Result<Answer> {
    Pig::default().solve(rules, options, &threads(1))
}

#[test]
fn the_head_start_is_the_one_nearest_to_fair() {
    let rules = preset("pig", 100);
    let head_start = solve(&rules).head_start.unwrap();
    let first_wins = |points| solve_at(&rules, [0, points, 0]).roll;
    assert_eq!((head_start.player.as_str(), head_start.points), ("second", 4));
    assert_near(head_start.first_wins, first_wins(4));
    assert!([3, 5].iter().all(|&p| (first_wins(p) - 0.5).abs() > (first_wins(4) - 0.5).abs()));
    assert_eq!(solve(&preset("pig", 2)).head_start, None);
}

#[test]
fn the_hold_map_gives_the_first_points_at_which_to_hold() {
    let map = solve(&preset("pig", 100)).hold_map;
    assert_eq!((map.goal, map.banks), (100, (0..100).collect()));
    assert_eq!(
        [map.hold_at[0][0], map.hold_at[41][49], map.hold_at[0][99]],
        [Some(21), Some(22), None]
    );

    let rules = preset("pig", 205);
    let map = solve(&rules).hold_map;
    assert_eq!(map.banks, (0..205).step_by(3).collect::<Vec<_>>());
    let turn = map.hold_at[30][7].unwrap();
    assert_eq!(
        [turn - 1, turn].map(|t| solve_at(&rules, [90, 21, t]).best),
        [Choice::Roll, Choice::Hold]
    );
}

#[test]
fn against_a_strategy_the_solved_player_sits_first() {
    let against = |name: &str| {
        let options = SolveOptions { against: Some(name.into()), ..SolveOptions::default() };
        try_solve(&preset("pig", 100), &options).map(|answer| answer.solution)
    };
    let solution = against("hold:20").unwrap();
    assert_eq!(solution.against.as_deref(), Some("hold:20"));
    assert_near(solution.first_wins, 0.587367621237);
    assert_near(against("best-reply").unwrap().first_wins, 0.530592725274);
    assert_refused(against("keep-pase"), "did you mean `keep-pace`?");
}

#[test]
fn a_player_who_is_all_but_sure_to_win_still_holds() {
    let rules = preset("piglet", 200);
    let sure = solve_at(&rules, [180, 0, 2]);
    assert!(sure.roll > 1.0 - 1e-15 && sure.hold > 1.0 - 1e-15);
    assert_eq!(sure.best, Choice::Hold);
    // Likewise, one who is all but sure to lose can tell the choices apart.
    let lost = solve(&rules).hold_map.hold_at[0][75];
    assert!(solve_at(&rules, [0, 150, 0]).roll < 1e-15 && lost.is_some_and(|turn| turn > 2));
}

#[test]
fn equal_choices_are_decided_for_throwing() {
    // Single points are so rare that banking them makes no difference.
    let rules = "goal = 40
        faces.one = { weight = 1e-40, points = 1 }
        faces.six = { weight = 1e-20, points = 40 }
        faces.bust = { weight = 1, effect = 'bust' }";
    let solution = solve(&variant("pig", rules));
    assert_near(solution.first_wins, 0.5);
    assert_eq!(solution.hold_map.hold_at[0][0], None);
}

#[test]
fn games_in_which_nearly_every_turn_busts_are_exact() {
    // With chances p and q of winning in a turn, the first wins p / (p + q - pq).
    assert_near(duel(&preset("piglet", 50), &["hold:50"]).pairs[0].first_wins, 0.5);
    let pairs = duel(&preset("piglet", 50), &["hold:50", "hold:49"]).pairs;
    assert_near(pairs[1].first_wins, 1.0 / 3.0);
    assert_near(pairs[2].first_wins, 2.0 / 3.0);
}

#[test]
fn without_busts_the_first_player_wins() {
    let solution = solve(&variant("pig", "throws.six = { any = 6, times = 2 }"));
    assert_near(solution.first_wins, 1.0);
    assert!(solution.hold_map.hold_at.concat().iter().all(Option::is_none));
    assert_near(solve(&preset("pig", 1)).first_wins, 6.0 / 7.0);
}

#[test]
fn what_cannot_be_answered_is_refused() {
    let plain = SolveOptions::default();
    assert_refused(
        try_solve(&preset("pig", 2001), &plain),
        "goal of 2,001 is past the limit of 2,000",
    );
    assert_refused(try_solve(&preset("two-dice-pig", 2000), &plain), "too large to solve");
    for at in [[40, 0, 10], [0, 50, 1], [u32::MAX, 0, 1]] {
        let options = SolveOptions { at: Some(at), ..plain.clone() };
        assert_refused(try_solve(&preset("pig", 50), &options), "below the goal of 50");
    }
    assert_eq!(solve_at(&preset("pig", 50), [40, 49, 9]).best, Choice::Roll);

    let duel = |rules: &Rules, name| Pig::default().duel(rules, &[name], &threads(1));
    let rare = variant(
        "piglet",
        "faces.a = { weight = 1e-40, points = 1 }\nfaces.b = { weight = 1, effect = 'bust' }",
    );
    assert_refused(
        duel(&rare, "hold:10"),
        "hold:10 against hold:10: these strategies never finish",
    );
    let wiped = variant(
        "piglet",
        "goal = 40\nfaces.a = { weight = 1, points = 1 }\nfaces.b = { weight = 1, effect = 'wipe' }",
    );
    assert_refused(duel(&wiped, "hold:1"), "cannot answer to within 1e-9");
}

#[test]
fn threads_change_nothing_and_progress_is_reported() {
    let options = SolveOptions { policy: true, ..SolveOptions::default() };
    let (rules, control) = (preset("pig", 301), threads(3));
    assert!(
        Pig::default().solve(&rules, &options, &control).unwrap()
            == try_solve(&rules, &options).unwrap()
    );
    assert_eq!((control.progress().done, control.progress().total), (301, 301));

    // A larger task keeps its own count.
    control.begin("games", 7);
    Pig::default().solve(&preset("pig", 10), &options, &control).unwrap();
    assert_eq!((control.progress().unit, control.progress().done), ("games", 0));

    control.stop();
    let stopped = Pig::default().solve(&rules, &options, &control);
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
fn the_written_policy_achieves_the_reported_chance() {
    for (name, goal, against) in
        [("pig", 100, "optimal"), ("two-dice-pig", 45, "hold:9"), ("piglet", 70, "hold:2")]
    {
        let options = SolveOptions { against: Some(against.into()), policy: true, at: None };
        let answer = try_solve(&preset(name, goal), &options).unwrap();
        let text = format!("base = '{name}'\ngoal = {goal}");
        let rules =
            parse_with(&Pig::default(), &text, &[("p.csv", &answer.policy.unwrap())]).unwrap();
        assert_near(
            duel(&rules, &["p.csv", against]).pairs[1].first_wins,
            answer.solution.first_wins,
        );
    }
}
