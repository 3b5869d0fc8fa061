//! The games that are still to be played, handed out lowest first.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::Table;

/// How many batches for each thread may wait for an earlier one. It bounds the memory.
const LEAD: usize = 8;

/// A job and a game number, which is the order in which results are taken.
pub(super) type Place = (usize, u64);

/// Consecutive games of one job.
pub(super) struct Stretch {
    pub job: usize,
    pub games: Range<u64>,
    /// `None` until a thread has set it up.
    pub table: Option<Arc<Table>>,
}

impl Stretch {
    pub fn place(&self) -> Place {
        (self.job, self.games.start)
    }
}

pub(super) struct Queue {
    threads: usize,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    waiting: BTreeMap<Place, Stretch>,
    waiting_games: u64,
    /// Stretches that were handed out, and whose results have not been taken.
    open: BTreeSet<Place>,
    closed: bool,
}

impl State {
    fn push(&mut self, stretch: Stretch) {
        self.waiting_games += stretch.games.end - stretch.games.start;
        self.waiting.insert(stretch.place(), stretch);
    }

    fn cut(&mut self, stretch: &mut Stretch, end: u64) {
        if end < stretch.games.end {
            let games = end..stretch.games.end;
            self.push(Stretch { job: stretch.job, games, table: stretch.table.clone() });
            stretch.games.end = end;
        }
    }
}

impl Queue {
    pub fn new(jobs: &[Range<u64>], threads: usize) -> Self {
        let mut state = State::default();
        for (job, games) in jobs.iter().enumerate() {
            state.push(Stretch { job, games: games.clone(), table: None });
        }
        Self { threads, state: Mutex::new(state), changed: Condvar::new() }
    }

    /// Waits for the lowest games that nobody has, until the queue is closed.
    ///
    /// `end` is told the first game and a thread's share of all that wait, and says where to stop.
    /// A job that has no table yet goes out whole, so that only one thread sets it up.
    pub fn claim(&self, end: impl Fn(u64, u64) -> u64) -> Option<Stretch> {
        let is_near =
            |state: &State, place| state.open.range(..place).count() < LEAD * self.threads;
        let must_wait = |state: &mut State| {
            !state.closed && !state.waiting.keys().next().is_some_and(|&at| is_near(state, at))
        };
        let waited = self.changed.wait_while(self.state(), must_wait);
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        if state.closed {
            return None;
        }
        let (place, mut stretch) = state.waiting.pop_first()?;
        let share = state.waiting_games / self.threads as u64;
        state.waiting_games -= stretch.games.end - stretch.games.start;
        state.open.insert(place);
        if stretch.table.is_some() {
            let end = end(stretch.games.start, share);
            state.cut(&mut stretch, end);
        }
        Some(stretch)
    }

    /// Leaves the games of `stretch` from `end` on to whoever comes next.
    pub fn give_back(&self, stretch: &mut Stretch, end: u64) {
        if end < stretch.games.end {
            self.state().cut(stretch, end);
            self.changed.notify_all();
        }
    }

    /// Notes that the results of the stretch at `place` were taken.
    pub fn settle(&self, place: Place) {
        self.state().open.remove(&place);
        self.changed.notify_one();
    }

    pub fn close(&self) {
        self.state().closed = true;
        self.changed.notify_all();
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
