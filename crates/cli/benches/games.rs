//! Games a second, the gain from threads, and memory. Every ratio comes from this one run.

use std::num::NonZeroUsize;
use std::process::{Command, Stdio};
use std::time::Instant;

use astragal::text::grouped;
use astragal::{Control, Design, Files, Result, Seed, SimulateOptions};

const TEN_TIMES_ROTLA: &str = "base = 'rotla'
dungeon = { levels = 10, size = 6 }
adventurers = { brawler.count = 10, sneaker.count = 10, runner.count = 10, thief.count = 10 }
creatures = { orbiter.count = 40, seeker.count = 40, blinker.count = 40 }";

fn main() -> Result<()> {
    if std::env::args().nth(1).is_some_and(|verb| verb == "simulate") {
        astragal_cli::run(std::env::args_os());
        eprint!("{}", peak_memory().unwrap_or_else(|| "unknown".into()));
        return Ok(());
    }
    let catalog = astragal::catalog(Files::disk(), Default::default());
    let (rotla, pig) = (catalog.load("rotla")?, catalog.load("pig-100")?);
    let copy = rotla.check()?.to_toml().replace("seeker", "stalker");
    let large = catalog.parse("large.toml", TEN_TIMES_ROTLA)?.set("treasures.*.count", 40)?;
    let (one, all) = (Control::with_threads(NonZeroUsize::MIN), Control::default());

    println!("{:28}{:>12}{:>12}", "games a second", "one core", "all cores");
    for (name, design, games) in [
        ("rotla", &rotla, 300_000),
        ("an edited copy of rotla", &catalog.parse("copy.toml", &copy)?, 300_000),
        ("rotla, ten times the size", &large, 10_000),
        ("pig-100", &pig, 5_000_000),
        ("pig to 1,000", &pig.clone().set("goal", 1000)?, 500_000),
    ] {
        let [one, all] = [&one, &all].map(|control| grouped(rate(design, games, control) as u64));
        println!("{name:28}{one:>12}{all:>12}");
    }

    println!();
    for (game, games) in [("rotla", 600_000), ("pig-100", 10_000_000)] {
        let (processes, threads) =
            (seconds(|| run(game, games, 1, 2)), seconds(|| run(game, 2 * games, 2, 1)));
        println!("{game}, two threads over two processes: {:.2}", processes / threads);
    }
    for games in [100_000, 10_000_000] {
        println!(
            "peak memory for {} games of rotla: {}",
            grouped(games),
            run("rotla", games, all.threads(), 1)
        );
    }
    Ok(())
}

/// The least of three times.
fn seconds<T>(work: impl Fn() -> T) -> f64 {
    let time = |_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..3).map(time).fold(f64::INFINITY, f64::min)
}

fn rate(design: &Design, games: u64, control: &Control) -> f64 {
    let options = SimulateOptions { games: Some(games), seed: Some(Seed(1)), ..Default::default() };
    games as f64 / seconds(|| astragal::simulate(design, &options, control).expect("it simulates"))
}

/// Runs the command line in `copies` processes at once, and returns the last one's peak memory.
fn run(game: &str, games: u64, threads: usize, copies: usize) -> String {
    let mut command = Command::new(std::env::current_exe().expect("the benchmark has a path"));
    command
        .args(format!("simulate {game} --games {games} --threads {threads} --seed 1").split(' '));
    command.stdout(Stdio::null()).stderr(Stdio::piped());
    let children: Vec<_> = (0..copies).map(|_| command.spawn().expect("it starts")).collect();
    let mut outputs: Vec<_> =
        children.into_iter().map(|c| c.wait_with_output().expect("it ends")).collect();
    String::from_utf8_lossy(&outputs.remove(copies - 1).stderr).into_owned()
}

/// As Linux reports it.
fn peak_memory() -> Option<String> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().to_owned())
}
