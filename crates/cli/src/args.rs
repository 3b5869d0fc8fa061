//! The list of commands, and the arguments that several of them share.

use std::num::NonZeroUsize;
use std::str::FromStr;

use astragal::script::Limits;
use astragal::{Command, Control, Design, Error, Files, Request, Result, Seed, Setting, typed};
use clap::{Args, Parser, Subcommand};

use crate::{exact, experiments, new, play, rules, saved, serve, simulate};

/// A laboratory for dice games
#[derive(Parser)]
#[command(name = "astragal", bin_name = "astragal", version, max_term_width = 100)]
#[command(after_help = "Examples:
  astragal simulate rotla --games 1M
  astragal play pig
  astragal rules rotla > mine.toml")]
pub struct Cli {
    #[command(subcommand)]
    pub verb: Verb,

    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = with_help(threads))]
    #[arg(display_order = 900)]
    pub threads: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
pub enum Verb {
    Play(play::Play),
    Simulate(simulate::Simulate),
    Rules(rules::Rules),
    Solve(exact::Solve),
    Duel(exact::Duel),
    Compare(experiments::Compare),
    Sweep(experiments::Sweep),
    Impact(experiments::Impact),
    Tune(experiments::Tune),
    Merge(saved::Merge),
    Show(saved::Show),
    Serve(serve::Serve),
    New(new::New),
    /// Print a script that completes commands in a shell
    #[command(after_help = "Example:\n  source <(astragal completions bash)")]
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct GameArgs {
    /// A preset's name, a .toml rule file or a .lua game
    #[arg(value_name = "GAME")]
    pub name: String,

    #[command(flatten)]
    pub loading: Loading,
}

impl GameArgs {
    pub fn load(&self) -> Result<Design> {
        self.loading.load(&self.name)
    }

    pub fn request(&self, command: Command) -> Result<Request> {
        let mut request = Request::new(self.load()?, command);
        request.script_limits = self.loading.scripts.limits();
        Ok(request)
    }
}

#[derive(Args)]
pub struct Loading {
    /// Change one rule, such as creatures.seeker.count=8; a * stands for every kind
    #[arg(long, value_name = "KEY=VALUE", value_parser = with_help(Setting::from_str))]
    pub set: Vec<Setting>,

    #[command(flatten)]
    pub scripts: ScriptArgs,
}

impl Loading {
    pub fn load(&self, game: &str) -> Result<Design> {
        let mut design = astragal::catalog(Files::disk(), self.scripts.limits()).load(game)?;
        for setting in &self.set {
            design.apply(setting)?;
        }
        Ok(design)
    }
}

#[derive(Args)]
pub struct ScriptArgs {
    /// The most steps that a script may take in one game
    #[arg(long, value_name = "N", value_parser = with_help(positive), help_heading = LUA)]
    #[arg(default_value_t = Limits::default().steps)]
    script_steps: u64,

    /// The most memory that a script may use on each thread
    #[arg(long, value_name = "MB", value_parser = with_help(positive), help_heading = LUA)]
    #[arg(default_value_t = Limits::default().megabytes)]
    script_memory: u64,

    /// The most calls that a script may nest
    #[arg(long, value_name = "N", help_heading = LUA, default_value_t = Limits::default().depth)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(Limits::MAX_DEPTH)))]
    script_depth: u32,
}

const LUA: &str = "Limits on Lua";

impl ScriptArgs {
    pub fn limits(&self) -> Limits {
        Limits { steps: self.script_steps, megabytes: self.script_memory, depth: self.script_depth }
    }
}

#[derive(Args)]
pub struct SeedArg {
    /// Any signed 64-bit number; the same seed gives the same games [default: drawn]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = with_help(Seed::from_str))]
    pub seed: Option<Seed>,
}

/// A parser for clap whose errors keep their help.
pub fn with_help<T>(parse: fn(&str) -> Result<T>) -> impl Fn(&str) -> Result<T, String> + Clone {
    move |text| parse(text).map_err(|error| error.to_string())
}

/// A count of one or more.
pub fn positive(text: &str) -> Result<u64> {
    match typed::count(text)? {
        0 => Err(Error::input("it must be at least 1")),
        count => Ok(count),
    }
}

fn threads(text: &str) -> Result<NonZeroUsize> {
    let count =
        usize::try_from(typed::count(text)?).ok().filter(|&count| count <= Control::MAX_THREADS);
    count.and_then(NonZeroUsize::new).ok_or_else(|| {
        Error::input(format!("it must be from 1 to the limit of {}", Control::MAX_THREADS))
    })
}
