//! The commands that are Pig's alone.

use std::path::PathBuf;

use astragal::pig::SolveOptions;
use astragal::{Command, Result, check_writable, pig_family, typed, write_file};
use clap::Args;

use crate::Session;
use crate::args::{GameArgs, with_help};
use crate::output::Output;

/// Find the best play in any variant of Pig, exactly
#[derive(Args)]
#[command(after_help = "Examples:
  astragal solve pig-100 --at 41,49,22
  astragal solve pig --against hold:12 --policy reply.csv")]
pub struct Solve {
    #[command(flatten)]
    game: GameArgs,

    /// Give both choices' chances with these two banks and this turn's points
    #[arg(long, value_name = "ME,THEM,TURN", value_parser = with_help(typed::position))]
    at: Option<[u32; 3]>,

    /// Find the first player's best reply to this strategy
    #[arg(long, value_name = "STRATEGY")]
    against: Option<String>,

    /// Save the whole strategy as a table
    #[arg(long, value_name = "FILE.csv")]
    policy: Option<PathBuf>,

    #[command(flatten)]
    output: Output,
}

impl Solve {
    pub fn run(self, session: &mut Session) -> Result<()> {
        let options =
            SolveOptions { at: self.at, against: self.against, policy: self.policy.is_some() };
        let request = self.game.request(Command::Solve(options.clone()))?;
        self.policy.as_deref().map(check_writable).transpose()?;
        self.output.answer_by(&request, session, |control| {
            let rules = request.design.check()?;
            let answer = pig_family(request.script_limits).solve(&rules, &options, control)?;
            if let Some((path, table)) = self.policy.zip(answer.policy) {
                write_file(&path, table)?;
            }
            Ok(answer.solution.into())
        })
    }
}

/// Rank Pig strategies by their exact chances against each other
#[derive(Args)]
#[command(after_help = "Examples:
  astragal duel pig-100 optimal keep-pace hold:20..25
  astragal duel pig students/ --out ranking.html")]
pub struct Duel {
    #[command(flatten)]
    game: GameArgs,

    /// hold:N, hold:10..30, keep-pace, optimal, best-reply, FILE.csv, FILE.lua, or a folder of files
    #[arg(value_name = "STRATEGY", required = true)]
    strategies: Vec<String>,

    #[command(flatten)]
    output: Output,
}

impl Duel {
    pub fn run(self, session: &mut Session) -> Result<()> {
        self.output.answer(&self.game.request(Command::Duel(self.strategies))?, session)
    }
}
