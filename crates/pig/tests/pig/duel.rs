//! `duel`: rankings, and strategies from files.

use astragal_core::ErrorKind;
use astragal_files::digest;
use astragal_pig::Pig;

use crate::reference::{DUELS_TO_100, STRATEGIES};
use crate::support::{assert_near, assert_refused, duel, parse_with, preset, scripted, threads};

#[test]
fn strategies_are_ranked_by_their_mean_chance_against_the_others() {
    let ranking = duel(&preset("pig", 100), &STRATEGIES).ranking;
    let names: Vec<_> = ranking.iter().map(|standing| standing.strategy.as_str()).collect();
    assert_eq!(names, ["best-reply", "optimal", "keep-pace", "hold:25", "hold:20", "hold:12"]);
    let both_seats = |other: usize| DUELS_TO_100[1][other] + 1.0 - DUELS_TO_100[other][1];
    assert_near(ranking[1].mean, [0, 2, 3, 4, 5].map(both_seats).iter().sum::<f64>() / 10.0);
}

#[test]
fn names_stay_as_typed_and_count_once() {
    let result = duel(&preset("pig", 20), &["Hold:5", "Hold:5"]);
    assert_eq!((result.pairs.len(), result.pairs[0].first.as_str()), (1, "Hold:5"));
    assert_eq!(result.ranking[0].mean, 0.5);
}

#[test]
fn a_script_duels_exactly_and_broken_files_do_not_sink_the_rest() {
    let files = [("a.lua", "20"), ("b.lua", "fail"), ("c.csv", "hello")];
    let rules = parse_with(&scripted(), "base = 'pig'", &files).unwrap();
    let names = ["b.lua", "a.lua", "c.csv", "hold:12", "gone.lua"];
    let result = scripted().duel(&rules, &names, &threads(7)).unwrap();
    assert_eq!(result, scripted().duel(&rules, &names, &threads(1)).unwrap());

    let built_in = duel(&rules, &["hold:20", "hold:12"]);
    assert!(
        result.pairs.iter().map(|p| p.first_wins).eq(built_in.pairs.iter().map(|p| p.first_wins))
    );
    assert!(result.digests.into_iter().eq([("a.lua".into(), digest("20"))]));
    assert!(result.rejected.iter().map(|r| &r.strategy).eq(["b.lua", "c.csv", "gone.lua"]));
    assert_eq!(result.rejected[0].error, "with me = 0, them = 0, turn = 5: it broke");
    assert_refused(scripted().duel(&rules, &["b.lua"], &threads(1)), "it broke");
}

#[test]
fn bad_names_and_duels_that_are_too_large_are_refused() {
    let refuse = |goal, names: &[String], words| {
        assert_refused(Pig::default().duel(&preset("pig", goal), names, &threads(1)), words)
    };
    let holds = |count| (1..=count).map(|points| format!("hold:{points}")).collect::<Vec<_>>();
    refuse(50, &[], "at least one strategy");
    refuse(50, &["optimal".into(), "hold".into()], "did you mean `hold:N`?");
    refuse(50, &holds(501), "past the limit of 500");
    refuse(2000, &holds(100), "this duel is too large");
}

#[test]
fn a_duel_counts_its_pairs_and_can_be_stopped() {
    let rules = parse_with(&scripted(), "base = 'pig'", &[("a.lua", "20")]).unwrap();
    let (names, control) = (["a.lua", "hold:1", "hold:2"], threads(2));
    scripted().duel(&rules, &names, &control).unwrap();
    assert_eq!((control.progress().unit, control.progress().done), ("pairs", 6));
    control.stop();
    for names in [&names[..], &names[1..]] {
        let error = scripted().duel(&rules, names, &control).unwrap_err();
        assert_eq!((error.kind(), error.message()), (ErrorKind::Interrupted, "interrupted"));
    }
}
