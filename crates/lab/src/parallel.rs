use std::panic::resume_unwind;
use std::thread;

use astragal_core::{Control, Result};

/// A thread is not worth starting for fewer items.
const FEWEST_FOR_A_THREAD: usize = 16;

/// `work` on each of `0..count`, in order. The error is that of the lowest that fails.
pub(crate) fn map<T: Send>(
    count: usize,
    control: &Control,
    work: impl Fn(usize) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let size = count.div_ceil(control.threads()).max(FEWEST_FOR_A_THREAD);
    let chunk = |start: usize| -> Result<Vec<T>> {
        (start..count.min(start + size))
            .map(|item| control.check().and_then(|()| work(item)))
            .collect()
    };
    thread::scope(|scope| {
        let spawn =
            |start| (start, thread::Builder::new().spawn_scoped(scope, move || chunk(start)));
        let helpers: Vec<_> = (size..count).step_by(size).map(spawn).collect();
        let mut all = chunk(0)?;
        for (start, helper) in helpers {
            all.extend(match helper {
                Ok(helper) => helper.join().unwrap_or_else(|panic| resume_unwind(panic))?,
                Err(_) => chunk(start)?,
            });
        }
        Ok(all)
    })
}
