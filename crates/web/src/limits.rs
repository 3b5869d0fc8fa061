//! How much the server takes on. `docs/browser.md` lists these for users.

use std::time::Duration;

use astragal::text::grouped;
use astragal::{Error, Result};

/// The size of a file named on the command line.
pub const FILE_BYTES: u64 = 16_000_000;
/// The size of a request's body.
pub const BODY_BYTES: usize = 256_000;
/// How long a body may take to arrive.
pub const BODY_TIME: Duration = Duration::from_secs(10);

/// Experiments at work at once.
pub const EXPERIMENTS: usize = 3;
/// Games being replayed for `play` and `watch` at once.
pub const REPLAYS: usize = 4;
/// Rules being checked at once.
pub const CHECKS: usize = 4;
/// Requests of each of those three sorts that may wait for a place.
pub const WAITING: usize = 32;
/// How long one waits before it is told that the server is busy.
pub const WAIT: Duration = Duration::from_secs(5);

/// Games in a simulation, or at each point or side of an experiment.
pub const GAMES: u64 = 1_000_000_000;
/// Numbers in the rules of an experiment.
pub const NUMBERS: u64 = 2_000;
/// Points in a sweep, and values of one rule in a tuning.
pub const POINTS: u64 = 1_000;
/// Points times numbers in the rules, with which the size of a sweep's result grows.
pub const POINT_NUMBERS: u64 = 100_000;
/// The length of each of a request's lists, which is checked before any range in it is spelled out.
pub const LISTS: [(&str, u64); 7] = [
    ("set", 2_000),
    ("vary", 8),
    ("others", 16),
    ("try", 16),
    ("step", 100),
    ("target", 16),
    ("strategies", 32),
];

/// Pig's goal for `solve` and `duel`.
pub const SOLVED_GOAL: u64 = 1_000;
/// Pig's goal for hints, the chart of chances and the review.
pub const COACHED_GOAL: u32 = 500;
/// Pig's goal for a person's game.
pub const PLAYED_GOAL: u64 = 2_000;
/// A person's choices in one game.
pub const CHOICES: u64 = 5_000;

/// Frames of a watched game.
pub const FRAMES: usize = 100_000;
/// Events told in one frame.
pub const EVENTS: usize = 1_000;
/// The size past which an answer takes no more frames.
pub const FOOTAGE_BYTES: usize = 500_000;

/// The size, as JSON, of the results that are remembered.
pub const REMEMBERED_BYTES: usize = 32_000_000;
/// Solved games of Pig that are remembered.
pub const REMEMBERED_MATCHES: usize = 4;

/// Refuses an `amount` of `what` that is past `limit`.
pub fn check(what: &str, amount: u64, limit: u64) -> Result<()> {
    if amount <= limit {
        return Ok(());
    }
    let (amount, limit) = (grouped(amount), grouped(limit));
    Err(Error::input(format!("{what}: {amount} is past the server's limit of {limit}"))
        .help("the command line takes on more"))
}
