use std::str::FromStr;

use astragal::{Command, Result, ShardId, SimulateOptions, typed};
use clap::Args;

use crate::args::{GameArgs, SeedArg, positive, with_help};
use crate::output::Output;
use crate::{Session, each};

/// Play many games, and see how they end
#[derive(Args)]
#[command(after_help = "Examples:
  astragal simulate rotla --games 1M
  astragal simulate pig --set second=optimal --precision 0.001
  astragal simulate mine.toml --seed 7 --each --format csv > games.csv")]
pub struct Simulate {
    #[command(flatten)]
    game: GameArgs,

    /// How many games, such as 5000 or 1M [default: 100000; with --precision, a cap of 100M]
    #[arg(long, value_name = "N", value_parser = with_help(positive))]
    games: Option<u64>,

    #[command(flatten)]
    seed: SeedArg,

    /// Give a line of text, or a row of CSV, for each game
    #[arg(long)]
    each: bool,

    /// Play until every outcome's interval reaches no further than this from its rate
    #[arg(long, value_name = "P", value_parser = with_help(typed::number))]
    precision: Option<f64>,

    /// Play only the I-th of N parts of the games, for `merge` to join; needs --seed
    #[arg(long, value_name = "I/N", value_parser = with_help(ShardId::from_str))]
    shard: Option<ShardId>,

    #[command(flatten)]
    output: Output,
}

impl Simulate {
    pub fn run(self, session: &mut Session) -> Result<()> {
        let Self { games, precision, shard, .. } = self;
        let options = SimulateOptions { games, seed: self.seed.seed, precision, shard };
        let request = self.game.request(Command::Simulate(options.clone()))?;
        if self.each {
            return each::list(&request, options, &self.output, session);
        }
        self.output.answer(&request, session)
    }
}
