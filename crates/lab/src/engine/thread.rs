//! What each playing thread does.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use astragal_core::{Control, Error, Result};

use super::queue::{Place, Queue, Stretch};
use super::table::Player;
use super::{Batch, Plan, Sheet, Table};

/// How long a batch should take: long beside the cost of merging it, short beside a person's wait.
const SLICE: Duration = Duration::from_millis(20);

/// What each measure adds to that, since a wide sheet is slow to make and to merge.
const SLICE_PER_MEASURE: Duration = Duration::from_micros(50);

/// The most games in a batch.
const LARGEST: u64 = 1 << 24;

/// The games of a stretch up to the first that failed or was stopped, and the failure.
pub(super) struct Delivery {
    pub place: Place,
    pub batch: Option<Batch>,
    pub failure: Option<Error>,
}

pub(super) struct Thread<'a> {
    plan: &'a Plan<'a>,
    queue: &'a Queue,
    halt: &'a Control,
    deliveries: Sender<Delivery>,
    /// How many games fill a slice, as far as is known.
    pace: u64,
}

impl<'a> Thread<'a> {
    pub fn new(
        plan: &'a Plan<'a>,
        queue: &'a Queue,
        halt: &'a Control,
        deliveries: Sender<Delivery>,
    ) -> Self {
        Self { plan, queue, halt, deliveries, pace: 1 }
    }

    pub fn run(mut self) {
        let mut next = self.claim();
        while let Some(stretch) = next {
            let place = stretch.place();
            next = self.sit_down(stretch).unwrap_or_else(|failure| {
                self.deliver(Delivery { place, batch: None, failure: Some(failure) });
                self.claim()
            });
        }
    }

    /// Plays at the table of `stretch` until it is handed a stretch of another job.
    fn sit_down(&mut self, mut stretch: Stretch) -> Result<Option<Stretch>> {
        let table = match &stretch.table {
            Some(table) => Arc::clone(table),
            None => {
                let table = (self.plan.table)(stretch.job, self.halt)?;
                stretch.table = Some(Arc::clone(&table));
                let end = self.end(stretch.games.start, self.pace);
                self.queue.give_back(&mut stretch, end);
                table
            }
        };
        let players = table.sides.iter().map(|side| Player::new(side, self.halt));
        let mut players = players.collect::<Result<Vec<_>>>()?;
        let job = stretch.job;
        loop {
            let place = stretch.place();
            let mut batch = Batch::new(job, stretch.games.start, Sheet::new(&table));
            let failure = self.play(&mut stretch, &table, &mut players, &mut batch).err();
            // A worker that failed may be in no state to play again.
            let failed = failure.is_some();
            self.deliver(Delivery { place, batch: Some(batch), failure });
            match self.claim() {
                Some(next) if next.job == job && !failed => stretch = next,
                other => return Ok(other),
            }
        }
    }

    fn play(
        &mut self,
        stretch: &mut Stretch,
        table: &Table,
        players: &mut [Player<'_>],
        batch: &mut Batch,
    ) -> Result<()> {
        let measures: usize = table.sides.iter().map(|side| side.declared.len()).sum();
        let slice = SLICE + SLICE_PER_MEASURE.mul_f64(measures as f64);
        let started = Instant::now();
        let mut number = stretch.games.start;
        while number < stretch.games.end {
            self.halt.check()?;
            for player in &mut *players {
                player.play(self.plan.seed.game(number))?;
            }
            batch.sheet.add(number, players);
            if self.plan.keeps_rows {
                batch.keep(players[0].row(number));
            }
            number += 1;
            // These games may be far slower than those that set the pace.
            if batch.sheet.games.is_power_of_two() && started.elapsed() > 2 * slice {
                self.queue.give_back(stretch, number);
            }
        }
        let fitting = batch.sheet.games as f64 * slice.div_duration_f64(started.elapsed());
        self.pace = (fitting as u64).clamp(1, (4 * self.pace).min(LARGEST));
        Ok(())
    }

    fn claim(&self) -> Option<Stretch> {
        // Batches shrink towards the end, so that all threads finish together.
        let size = |share: u64| (share / 2).clamp(self.pace.div_ceil(64), self.pace);
        self.queue.claim(|first, share| self.end(first, size(share)))
    }

    fn end(&self, first: u64, size: u64) -> u64 {
        (first + size).min((self.plan.boundary)(first))
    }

    fn deliver(&self, delivery: Delivery) {
        // Nobody listens once the run is over, and then the queue is closed too.
        self.deliveries.send(delivery).ok();
    }
}
