//! What the lab adds to the cost of the games themselves, as ratios from one run.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Instant;

use astragal::{Control, Design, Result, Seed, SimulateOptions, SweepOptions, Vary};

const POINTS: u64 = 500;

fn main() -> Result<()> {
    let one = Control::with_threads(NonZeroUsize::MIN);
    let all = Control::default();
    for (name, idle_rule, point) in [("pig-100", "max_turns", 10_000), ("rotla", "max_turns", 1000)]
    {
        let (design, games) = (astragal::load(name)?, POINTS * point);
        let bare = fastest(|| play_bare(&design, games, &one))?;
        let tallied = fastest(|| astragal::simulate(&design, &options(games), &one))?;
        println!(
            "{name}: simulate on one thread has {:.0}% of the speed of bare games",
            100.0 * bare / tallied
        );

        // No game comes near these limits, so each point costs what any other games do.
        let vary = vec![Vary::new(idle_rule, 10_000..10_000 + POINTS)];
        let grid = SweepOptions { vary, games: point, seed: Some(Seed(1)) };
        let whole = fastest(|| astragal::simulate(&design, &options(games), &all))?;
        let swept = fastest(|| astragal::sweep(&design, &grid, &all))?;
        println!(
            "{name}: {POINTS} points of {point} games have {:.0}% of the speed of simulate",
            100.0 * whole / swept
        );
    }
    println!(
        "rotla: the first figures come after {:.1}% of 100,000 games",
        100.0 * first_figures(&all)?
    );
    Ok(())
}

fn options(games: u64) -> SimulateOptions {
    SimulateOptions { games: Some(games), seed: Some(Seed(1)), ..Default::default() }
}

/// The least of three times, in seconds.
fn fastest<T>(work: impl Fn() -> Result<T>) -> Result<f64> {
    (0..3).try_fold(f64::INFINITY, |least, _| {
        let started = Instant::now();
        black_box(work()?);
        Ok(least.min(started.elapsed().as_secs_f64()))
    })
}

fn play_bare(design: &Design, games: u64, control: &Control) -> Result<()> {
    let game = design.check()?.build(control)?;
    let (mut worker, mut measures) =
        (game.worker(control)?, vec![None; game.about().measures.len()]);
    for number in 1..=games {
        measures.fill(None);
        black_box(worker.play(Seed(1).game(number), &mut measures)?);
    }
    Ok(())
}

/// The share of a run's time that passes before its first snapshot.
fn first_figures(control: &Control) -> Result<f64> {
    let design = astragal::load("rotla")?;
    let (started, mut first) = (Instant::now(), None);
    astragal::simulate_live(&design, &options(100_000), control, |_| {
        first.get_or_insert_with(|| started.elapsed());
        Ok(())
    })?;
    Ok(first.map_or(1.0, |first| first.div_duration_f64(started.elapsed())))
}
