//! Figures from a value iteration to 1e-13 that was written apart from this crate.
//!
//! It agrees with Neller and Presser (2004) for a goal of 100, and with OpenSpiel 2.0 for 10.

use astragal_results::Choice;

use crate::support::{assert_near, duel, preset, solve, solve_at};

#[test]
fn both_players_optimal() {
    for (game, goal, first_wins) in [
        ("pig", 2, 0.857142857143),
        ("pig", 10, 0.709424322598),
        ("pig", 50, 0.546150844167),
        ("pig", 100, 0.530592725274),
        ("pig", 200, 0.521529324244),
        ("piglet", 2, 0.571428571429),
        ("piglet", 10, 0.522479407949),
        ("two-dice-pig", 100, 0.519558893861),
        ("big-pig", 100, 0.535963070534),
    ] {
        assert_near(solve(&preset(game, goal)).first_wins, first_wins);
    }
}

#[test]
fn positions_in_a_game_to_100() {
    for (at, roll, hold) in [
        ([0, 0, 20], 0.619877669951, 0.619256850863),
        ([0, 0, 21], 0.626246006017, 0.626938636145),
        ([41, 49, 22], 0.601274253011, 0.602304702145),
        ([41, 49, 27], 0.655581994072, 0.655364955579),
        ([30, 70, 25], 0.287330740726, 0.278997239705),
    ] {
        let position = solve_at(&preset("pig", 100), at);
        assert_eq!([position.me, position.them, position.turn], at);
        assert_near(position.roll, roll);
        assert_near(position.hold, hold);
        assert_eq!(position.best, if roll > hold { Choice::Roll } else { Choice::Hold });
    }
}

pub const STRATEGIES: [&str; 6] =
    ["best-reply", "optimal", "hold:12", "hold:20", "hold:25", "keep-pace"];

/// The first seat's chance, by the [`STRATEGIES`] in the first seat and then in the second.
pub const DUELS_TO_50: [[f64; 6]; 6] = [
    [
        0.546150844167,
        0.546150844167,
        0.709335116068,
        0.643270507297,
        0.565313603833,
        0.548517522963,
    ],
    [0.546150844167, 0.546150844167, 0.664861628275, 0.613338577752, 0.55201684146, 0.548517522963],
    [
        0.384254006497,
        0.423105054688,
        0.565883809121,
        0.480721122207,
        0.422577101461,
        0.422476829993,
    ],
    [0.450040107298, 0.476444989894, 0.631355867189, 0.555561912745, 0.488733768255, 0.4942621717],
    [
        0.529228727287,
        0.538541306053,
        0.666956706558,
        0.607008328978,
        0.547546561416,
        0.538541306053,
    ],
    [0.544633425182, 0.544633425182, 0.66526442061, 0.601914919428, 0.55201684146, 0.547000103978],
];

/// The first seat's chance, by the [`STRATEGIES`] in the first seat and then in the second.
pub const DUELS_TO_100: [[f64; 6]; 6] = [
    [
        0.530592725274,
        0.530592725274,
        0.713851735107,
        0.587367621237,
        0.562109622146,
        0.543918466833,
    ],
    [
        0.530592725274,
        0.530592725274,
        0.677623536403,
        0.571498430277,
        0.551273833124,
        0.535052736932,
    ],
    [0.349207227414, 0.38536869766, 0.543106333096, 0.405517584773, 0.404063663771, 0.383145108112],
    [0.477618027609, 0.491657935453, 0.66344511696, 0.534698326165, 0.520033915842, 0.486602356008],
    [
        0.499246537502,
        0.509135274314,
        0.656713791153,
        0.543482422085,
        0.529755588265,
        0.506937882774,
    ],
    [0.516853749782, 0.52583333313, 0.682258401896, 0.577969237037, 0.554190689091, 0.53064716272],
];

#[test]
fn duels() {
    for (goal, chances) in [(50, DUELS_TO_50), (100, DUELS_TO_100)] {
        let pairs = duel(&preset("pig", goal), &STRATEGIES).pairs;
        assert_eq!(pairs.len(), 36);
        for (index, pair) in pairs.iter().enumerate() {
            assert_eq!([&pair.first, &pair.second], [STRATEGIES[index / 6], STRATEGIES[index % 6]]);
            assert_near(pair.first_wins, chances[index / 6][index % 6]);
        }
    }
}
