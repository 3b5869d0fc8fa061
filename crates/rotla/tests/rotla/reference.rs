//! Agreement with a plain simulation of the rules, written apart from this crate. Its figures are
//! samples of a million games or more, and the tolerance allows for their error too.

use astragal_core::{Control, Game, Seed};

const GAMES: u32 = 60_000;
const REFERENCE_GAMES: f64 = 1e6;
/// Standard errors that a figure may be off by.
const TOLERANCE: f64 = 4.0;

/// Asserts the rate of each outcome, and the mean of each measure, that is `expected`.
fn assert_agrees(changes: &str, expected: &[(&str, f64)]) {
    let game = crate::game(changes);
    let about = game.about();
    let outcomes = about.outcomes.iter().map(|outcome| &outcome.name);
    let names: Vec<_> = outcomes.chain(&about.measures).collect();
    let mut sums = vec![(0.0, 0.0); names.len()];
    let mut measures = vec![None; about.measures.len()];
    let mut worker = game.worker(&Control::default()).unwrap();
    for number in 1..=GAMES {
        let outcome = worker.play(Seed(1).game(number.into()), &mut measures).unwrap();
        let happened = (0..about.outcomes.len()).map(|index| f64::from(index == outcome));
        for (sums, value) in sums.iter_mut().zip(happened.chain(measures.iter().flatten().copied()))
        {
            *sums = (sums.0 + value, sums.1 + value * value);
        }
    }
    let games = f64::from(GAMES);
    for &(name, reference) in expected {
        let (sum, squares) = sums[names.iter().position(|known| *known == name).unwrap()];
        let mean = sum / games;
        // An outcome that was never seen is given the spread of one that was seen once.
        let variance = (squares / games - mean * mean).max(1.0 / games);
        let error = (variance / games + variance / REFERENCE_GAMES).sqrt();
        assert!((mean - reference).abs() < TOLERANCE * error, "{name}: {mean}, not {reference}");
    }
}

#[test]
fn the_preset() {
    assert_agrees(
        "",
        &[
            ("treasure_found", 0.0),
            ("creatures_eliminated", 0.8819295),
            ("adventurers_eliminated", 0.1180705),
            ("unfinished", 0.0),
            ("turns", 82.8199),
            ("treasures_found", 10.16981),
            ("brawler.survivors", 0.7099675),
            ("sneaker.survivors", 0.61294125),
            ("runner.survivors", 0.2883845),
            ("thief.survivors", 0.6115875),
        ],
    );
}

#[test]
fn more_seekers_and_stronger_blinkers() {
    assert_agrees(
        "creatures.seeker.count = 8\n\
         creatures.blinker.bonus = 2",
        &[
            ("treasure_found", 0.0),
            ("creatures_eliminated", 0.415849),
            ("adventurers_eliminated", 0.584151),
            ("unfinished", 0.0),
            ("turns", 79.76614),
            ("treasures_found", 7.79586),
            ("brawler.survivors", 0.282904),
            ("sneaker.survivors", 0.209855),
            ("runner.survivors", 0.062759),
            ("thief.survivors", 0.220053),
        ],
    );
}

#[test]
fn one_of_each_treasure() {
    assert_agrees(
        "treasures.sword.count = 1\n\
         treasures.gem.count = 1\n\
         treasures.armor.count = 1\n\
         treasures.portal.count = 1\n\
         treasures.trap.count = 1\n\
         treasures.potion.count = 1",
        &[
            ("treasure_found", 0.099542),
            ("creatures_eliminated", 0.786141),
            ("adventurers_eliminated", 0.114317),
            ("unfinished", 0.0),
            ("turns", 114.38734),
            ("treasures_found", 3.64832),
            ("brawler.survivors", 0.720071),
            ("sneaker.survivors", 0.607032),
            ("runner.survivors", 0.294933),
            ("thief.survivors", 0.628569),
        ],
    );
}

#[test]
fn a_wide_shallow_dungeon_with_a_turn_limit() {
    assert_agrees(
        "dungeon.levels = 2\n\
         dungeon.size = 5\n\
         adventurers.thief.count = 2\n\
         max_turns = 150",
        &[
            ("treasure_found", 1e-06),
            ("creatures_eliminated", 0.9170113),
            ("adventurers_eliminated", 0.0219013),
            ("unfinished", 0.0610863),
            ("turns", 59.07841),
            ("treasures_found", 11.27911),
            ("brawler.survivors", 0.818458),
            ("sneaker.survivors", 0.747108),
            ("runner.survivors", 0.423311),
            ("thief.survivors", 1.476914),
        ],
    );
}
