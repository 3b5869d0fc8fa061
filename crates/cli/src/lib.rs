//! The `astragal` command. It is a library so that the Python package can install it too.

mod args;
mod each;
mod exact;
mod experiments;
mod new;
mod output;
mod play;
mod progress;
mod rules;
mod saved;
mod serve;
mod simulate;
mod terminal;

use std::ffi::OsString;

use astragal::{Control, ErrorKind, Result};
use clap::{CommandFactory, Parser};

use crate::args::{Cli, Verb};
use crate::terminal::Stdout;

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const INTERRUPTED: u8 = 130;

/// What every command works with.
struct Session {
    control: Control,
    stdout: Stdout,
}

/// Runs a command line, whose first word is the program's name, and returns the exit code.
pub fn run(args: impl IntoIterator<Item: Into<OsString> + Clone>) -> u8 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(usage) => {
            // Help that cannot be printed changes nothing.
            let _ = usage.print();
            return if usage.use_stderr() { BAD_INPUT } else { 0 };
        }
    };
    let control = cli.threads.map_or_else(Control::default, Control::with_threads);
    let mut session = Session { control, stdout: Stdout::new() };
    let result = dispatch(cli.verb, &mut session);
    match result.and(session.stdout.show()) {
        Ok(()) => 0,
        Err(_) if session.stdout.is_closed() => 0,
        Err(error) => {
            terminal::error(&error);
            match error.kind() {
                ErrorKind::Input => BAD_INPUT,
                ErrorKind::Interrupted => INTERRUPTED,
                _ => FAILED,
            }
        }
    }
}

fn dispatch(verb: Verb, session: &mut Session) -> Result<()> {
    match verb {
        Verb::Play(command) => command.run(session),
        Verb::Simulate(command) => command.run(session),
        Verb::Rules(command) => command.run(session),
        Verb::Solve(command) => command.run(session),
        Verb::Duel(command) => command.run(session),
        Verb::Compare(command) => command.run(session),
        Verb::Sweep(command) => command.run(session),
        Verb::Impact(command) => command.run(session),
        Verb::Tune(command) => command.run(session),
        Verb::Merge(command) => command.run(session),
        Verb::Show(command) => command.run(session),
        Verb::Serve(command) => command.run(session),
        Verb::New(command) => command.run(),
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "astragal", &mut script);
            session.stdout.print(script)
        }
    }
}
