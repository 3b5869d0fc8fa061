//! Sharing work between threads, and reporting how far it has come.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use astragal_core::{Control, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// The calling thread and some helpers, each with a state of its own.
pub struct Crew<S> {
    helpers: Option<ThreadPool>,
    states: Vec<S>,
}

impl<S: Send> Crew<S> {
    /// A crew of `threads`, or of one if the system gives no more.
    pub fn new(threads: usize, state: impl FnMut() -> S) -> Self {
        let start = || ThreadPoolBuilder::new().num_threads(threads - 1).build().ok();
        let helpers = (threads > 1).then(start).flatten();
        let size = if helpers.is_some() { threads } else { 1 };
        Self { helpers, states: std::iter::repeat_with(state).take(size).collect() }
    }

    /// The result of each job in order, or the error of the earliest job that fails.
    pub fn map<J: Sync, T: Send>(
        &mut self,
        jobs: &[J],
        work: impl Fn(&mut S, &J) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let Some(helpers) = self.helpers.as_ref().filter(|_| jobs.len() > 1) else {
            return jobs.iter().map(|job| work(&mut self.states[0], job)).collect();
        };
        let next = AtomicUsize::new(0);
        let finished = Mutex::new(Vec::with_capacity(jobs.len()));
        let take_jobs = |state: &mut S| {
            let mut results = Vec::new();
            while let index = next.fetch_add(1, Relaxed)
                && let Some(job) = jobs.get(index)
            {
                let result = work(state, job);
                if result.is_err() {
                    next.store(jobs.len(), Relaxed);
                }
                results.push((index, result));
            }
            finished.lock().expect("nothing panics under this lock").extend(results);
        };
        let (mine, theirs) = self.states.split_at_mut(1);
        helpers.in_place_scope(|scope| {
            theirs.iter_mut().for_each(|state| scope.spawn(|_| take_jobs(state)));
            take_jobs(&mut mine[0]);
        });
        let mut finished = finished.into_inner().expect("nothing panics under this lock");
        finished.sort_unstable_by_key(|&(index, _)| index);
        finished.into_iter().map(|(_, result)| result).collect()
    }
}

/// Counts a task on a [`Control`], unless it is part of a larger task that is counted already.
pub struct Task<'a> {
    control: &'a Control,
    counts: bool,
}

impl<'a> Task<'a> {
    pub fn begin(control: &'a Control, unit: &'static str, total: u64) -> Self {
        let progress = control.progress();
        let counts = progress.done >= progress.total;
        if counts {
            control.begin(unit, total);
        }
        Self { control, counts }
    }

    /// Counts `units` as finished, and fails if the work was asked to stop.
    pub fn advance(&self, units: u64) -> Result<()> {
        if self.counts {
            self.control.advance(units);
        }
        self.control.check()
    }

    /// Corrects how much is left to do.
    pub fn expect_more(&self, units: u64) {
        if self.counts {
            self.control.expect(self.control.progress().done + units);
        }
    }
}

impl Drop for Task<'_> {
    fn drop(&mut self) {
        self.expect_more(0);
    }
}
