//! The solver beside a plain value iteration, and its growth with the goal, all from one run.

#[path = "../tests/pig/plain.rs"]
mod plain;

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Instant;

use astragal_core::{Control, Result};
use astragal_files::Files;
use astragal_pig::{Pig, PigRules, SolveOptions};
use astragal_rules::{Catalog, Rules};

fn rules(preset: &str, goal: u32) -> Result<Rules> {
    let catalog = Catalog::new(Files::disk()).with_family(Arc::new(Pig::default()));
    catalog.load(preset)?.set("goal", goal)?.check()
}

/// The first player's chance, and the seconds that the quickest whole `solve` of several took.
fn solve(rules: &Rules, control: &Control) -> Result<(f64, f64)> {
    let (began, mut quickest) = (Instant::now(), f64::INFINITY);
    loop {
        let start = Instant::now();
        let answer = Pig::default().solve(black_box(rules), &SolveOptions::default(), control)?;
        quickest = quickest.min(start.elapsed().as_secs_f64());
        if began.elapsed().as_secs_f64() > 0.5 {
            return Ok((answer.solution.first_wins, quickest));
        }
    }
}

/// The passes and seconds after which value iteration has come within 1e-9 of `truth`.
///
/// It is told the answer, which spares it the passes that it would need to be sure.
fn iterate(rules: &PigRules, truth: f64) -> (u32, f64) {
    let (start, chances) = (Instant::now(), rules.chances());
    let mut plain = plain::Plain::new(rules.goal as usize, &chances, &[None]);
    let mut passes = 0;
    while (plain.roll(0, 0, 0, 0) - truth).abs() > 1e-9 {
        plain.step();
        passes += 1;
    }
    (passes, start.elapsed().as_secs_f64())
}

fn main() -> Result<()> {
    let (one, all) = (Control::with_threads(NonZeroUsize::MIN), Control::default());
    let classic = rules("pig", 100)?;
    let (truth, solver) = solve(&classic, &one)?;
    let (passes, plain) = iterate(&PigRules::of(&classic)?, truth);
    println!("pig to 100, one thread, to 1e-9");
    println!("  value iteration {:>10.3} ms  ({passes} passes)", plain * 1e3);
    println!("  solver          {:>10.3} ms  {:.0} times as fast", solver * 1e3, plain / solver);

    println!("pig by goal, one thread");
    let (mut last_goal, mut last_seconds) = (0, 0.0);
    for goal in [30, 100, 300, 1000] {
        let (_, seconds) = solve(&rules("pig", goal)?, &one)?;
        print!("  goal {goal:<10} {:>10.3} ms", seconds * 1e3);
        if last_goal > 0 {
            let power = f64::log(seconds / last_seconds, f64::from(goal) / f64::from(last_goal));
            print!("  grows as goal^{power:.2}");
        }
        println!();
        (last_goal, last_seconds) = (goal, seconds);
    }
    let (_, seconds) = solve(&rules("pig", 1000)?, &all)?;
    let (threads, gain) = (all.threads(), last_seconds / seconds);
    println!(
        "  goal 1000       {:>10.3} ms  on {threads} threads, {gain:.2} times as fast",
        seconds * 1e3
    );

    println!("other presets to 100, one thread");
    for preset in ["two-dice-pig", "big-pig", "piglet"] {
        let (_, seconds) = solve(&rules(preset, 100)?, &one)?;
        println!(
            "  {preset:<15} {:>10.3} ms  {:.1} times pig's time",
            seconds * 1e3,
            seconds / solver
        );
    }
    Ok(())
}
