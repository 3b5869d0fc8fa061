//! Craps in Lua, with its limits and its isolation of games, against the same loop in CPython.
//!
//! Run it with `cargo bench -p astragal-script`. It needs `python3`.

use std::error::Error;
use std::ops::Range;
use std::process::Command;
use std::thread;
use std::time::Instant;

use astragal_core::{Control, Game, Seed};
use astragal_files::Files;
use astragal_script::Limits;
use cpu_time::ProcessTime;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");
const GAMES: u64 = 4_000_000;
const PYTHON_GAMES: u64 = 400_000;

fn main() -> Result<()> {
    let path = format!("{FOLDER}/../../examples/lua/craps.lua");
    let craps = std::fs::read_to_string(path)?;
    // Without `local` the point is a global, so the file's top level is run again for every game.
    let careless = craps.replace("local point", "point");
    let (craps, careless) = (build(&craps)?, build(&careless)?);

    let (plain, tuned) = (python("plain")?, python("tuned")?);
    println!("{:<28}{:>14}{:>10}{:>10}", "", "games a second", "× plain", "× tuned");
    let print = |what: &str, rate: f64| {
        println!("{what:<28}{rate:>14.0}{:>10.1}{:>10.1}", rate / plain, rate / tuned);
    };
    print("CPython, plain (randint)", plain);
    print("CPython, tuned (random)", tuned);
    print("Lua, one core", on_one_core(&*craps)?);
    print("Lua with globals, one core", on_one_core(&*careless)?);
    let cores = Control::default().threads() as u64;
    print(&format!("Lua, {cores} cores"), on_cores(&*craps, cores)?);
    Ok(())
}

fn build(script: &str) -> Result<Box<dyn Game>> {
    let files = Files::disk();
    files.insert("craps.lua", script);
    let design = astragal_script::open("craps.lua", &files, Limits::default())?;
    Ok(design.check()?.build(&Control::default())?)
}

/// Games for each second of processor time.
fn python(style: &str) -> Result<f64> {
    let arguments = [&format!("{FOLDER}/benches/craps.py"), style, &PYTHON_GAMES.to_string()];
    let output = String::from_utf8(Command::new("python3").args(arguments).output()?.stdout)?;
    let (rate, won) = output.trim().split_once(' ').ok_or("craps.py printed no figures")?;
    check(won.parse()?);
    Ok(rate.parse()?)
}

/// Games for each second of processor time.
fn on_one_core(game: &dyn Game) -> Result<f64> {
    let start = ProcessTime::now();
    play(game, 0..GAMES)?;
    Ok(GAMES as f64 / start.elapsed().as_secs_f64())
}

/// Games for each second on the clock.
fn on_cores(game: &dyn Game, cores: u64) -> Result<f64> {
    let start = Instant::now();
    thread::scope(|scope| {
        let spawn = |core| scope.spawn(move || play(game, core * GAMES..(core + 1) * GAMES));
        let threads: Vec<_> = (0..cores).map(spawn).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("a thread panicked"))
    })?;
    Ok((cores * GAMES) as f64 / start.elapsed().as_secs_f64())
}

fn play(game: &dyn Game, games: Range<u64>) -> Result<()> {
    let (mut worker, mut wins) = (game.worker(&Control::default())?, 0);
    for number in games {
        wins += u64::from(worker.play(Seed(1).game(number + 1), &mut [None])? == 0);
    }
    check(wins as f64 / GAMES as f64);
    Ok(())
}

/// A loop that is quick but wrong must not count.
fn check(won: f64) {
    assert!((won - 244.0 / 495.0).abs() < 0.005, "{won} of the games were won");
}
