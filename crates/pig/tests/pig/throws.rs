//! The chances of a throw, against counting its faces and against throwing it.

use std::collections::BTreeMap;

use astragal_pig::{Effect, PigRules, Score, ThrowRule};
use astragal_rules::Rules;

use crate::support::{assert_likely, variant, watch};

const BUST: Score = Score { points: 0, effect: Some(Effect::Bust), must_roll: false };
const WIPE: Score = Score { points: 0, effect: Some(Effect::Wipe), must_roll: false };

fn points(points: u32) -> Score {
    Score { points, ..Score::default() }
}

/// What `dice` score, straight from the words of the rules.
pub fn score(rules: &PigRules, dice: &[u32]) -> Score {
    let sum = dice.iter().sum();
    let matches = |rule: &&ThrowRule| {
        rule.any.as_ref().is_some_and(|any| dice.iter().any(|die| any.as_slice().contains(die)))
            || rule.all.is_some_and(|all| dice.iter().all(|&die| die == all))
            || rule.sum.as_ref().is_some_and(|sums| sums.as_slice().contains(&sum))
            || (rule.doubles && dice.len() > 1 && dice.iter().all(|&die| die == dice[0]))
    };
    match rules.throws.values().find(matches) {
        None => points(sum),
        Some(rule) if rule.effect.is_some() => Score { effect: rule.effect, ..Score::default() },
        Some(rule) => Score {
            must_roll: rule.must_roll,
            ..points(rule.points.unwrap_or(sum) * rule.times.unwrap_or(1))
        },
    }
}

/// The chance of each result, by going through every face of every die.
pub fn counted(rules: &PigRules) -> BTreeMap<Score, f64> {
    let mut throws: Vec<(Score, f64)> = (rules.faces.values())
        .map(|face| {
            (Score { effect: face.effect, ..points(face.points.unwrap_or(0)) }, face.weight)
        })
        .collect();
    if let Some(dice) = rules.dice {
        let sides = dice.sides();
        for index in 0..sides.pow(dice.count()) {
            let faces: Vec<_> =
                (0..dice.count()).map(|die| index / sides.pow(die) % sides + 1).collect();
            throws.push((score(rules, &faces), 1.0));
        }
    }
    let total: f64 = throws.iter().map(|(_, weight)| weight).sum();
    let mut chances = BTreeMap::new();
    for (score, weight) in throws {
        let score = Score { points: score.points.min(rules.goal), ..score };
        *chances.entry(score).or_default() += weight / total;
    }
    chances
}

#[track_caller]
pub fn assert_chances(rules: &PigRules, expected: &BTreeMap<Score, f64>) {
    let found: BTreeMap<_, _> = rules.chances().into_iter().collect();
    assert!(found.keys().eq(expected.keys()), "{found:?} is not {expected:?}");
    for (found, expected) in found.values().zip(expected.values()) {
        assert!((found / expected - 1.0).abs() < 1e-12, "{found} is not {expected}");
    }
}

/// Every preset, and every kind of entry.
fn samples() -> Vec<Rules> {
    let mut samples = ["pig", "pig-100", "two-dice-pig", "big-pig", "piglet"]
        .map(|name| variant(name, ""))
        .to_vec();
    let variants = [
        "dice = '3d4'
         throws.a = { any = [1, 4], times = 3, must_roll = true }
         throws.b = { sum = [6, 7], effect = 'bust' }",
        "dice = '3d5'
         throws.a = { sum = 9, points = 40 }
         throws.b = { doubles = true, effect = 'wipe' }
         throws.c = { any = 5, must_roll = true }
         throws.d = { all = 2, points = 7 }
         throws.e = { any = [2, 5], effect = 'bust' }",
        "throws.a = { doubles = true, effect = 'wipe' }
         throws.b = { all = 3, effect = 'bust' }",
        "faces.a = { weight = 0.3, effect = 'bust' }
         faces.b = { weight = 2, points = 5 }
         faces.c = { weight = 0.1, effect = 'wipe' }
         faces.d = { weight = 0.6, points = 9 }",
    ];
    samples.extend(variants.map(|changes| variant("pig-100", changes)));
    samples
}

#[test]
fn chances_are_what_counting_the_faces_gives() {
    for rules in samples() {
        let rules = PigRules::of(&rules).unwrap();
        assert_chances(&rules, &counted(&rules));
    }
}

#[test]
fn big_pig_has_the_chances_worked_out_on_paper() {
    let scores = [
        (5, 2),
        (6, 2),
        (7, 4),
        (8, 5),
        (9, 4),
        (10, 2),
        (11, 2),
        (12, 1),
        (16, 1),
        (20, 1),
        (24, 1),
        (25, 1),
    ];
    let ways = scores.map(|(sum, ways)| (points(sum), ways)).into_iter().chain([(BUST, 10)]);
    let expected = ways.map(|(score, ways)| (score, f64::from(ways) / 36.0)).collect();
    assert_chances(&PigRules::of(&variant("big-pig", "")).unwrap(), &expected);
}

#[test]
fn simulated_throws_have_those_chances() {
    for rules in samples() {
        let typed = PigRules::of(&rules).unwrap();
        let mut counts: BTreeMap<Score, usize> = BTreeMap::new();
        for event in watch(&rules, 1..=150).iter().flat_map(|(events, _)| events) {
            let Some(roll) = event["roll"].as_str() else { continue };
            let score = match typed.faces.get(roll) {
                Some(face) => Score { effect: face.effect, ..points(face.points.unwrap_or(0)) },
                None => score(
                    &typed,
                    &roll.split('+').map(|die| die.parse().unwrap()).collect::<Vec<_>>(),
                ),
            };
            *counts.entry(score).or_default() += 1;
        }
        for (score, chance) in counted(&typed) {
            assert_likely(counts.get(&score).copied().unwrap_or(0), counts.values().sum(), chance);
        }
    }
}

#[test]
fn the_largest_dice_are_counted_without_listing_their_throws() {
    let rules =
        PigRules::of(&variant("two-dice-pig", "dice = '20d1000'\ngoal = 1_000_000")).unwrap();
    let chances: BTreeMap<_, _> = rules.chances().into_iter().collect();
    let is_close = |found: f64, expected: f64| (found / expected - 1.0).abs() < 1e-11;
    assert!(is_close(chances[&WIPE], 1e-60));
    assert!(is_close(chances[&BUST], 1.0 - 0.999_f64.powi(20)));
    assert!(is_close(chances[&points(19_999)], 20e-60));
    let mean = chances.iter().map(|(score, chance)| f64::from(score.points) * chance).sum();
    assert!(is_close(mean, 0.999_f64.powi(20) * 20.0 * 501.0));
}
