//! A game of your own, swept over one of its rules.
//!
//! In Chuck-a-luck a player stakes a coin on a face and throws three dice. Each die that shows the
//! face pays a coin, and if none does the stake is lost. What should a triple pay to make it fair?

use astragal::report::{Format, render};
use astragal::serde::{Deserialize, Serialize};
use astragal::{About, Control, Game, GameId, Measures, Random, Result, Seed, SweepOptions, Vary};

#[derive(Serialize, Deserialize)]
#[serde(crate = "astragal::serde")]
struct ChuckALuck {
    triple_pays: u32,
}

impl Game for ChuckALuck {
    fn about(&self) -> About {
        About::new(["won", "lost"], ["profit"])
    }

    fn play(&self, id: GameId, measures: &mut Measures) -> Result<usize> {
        let mut stream = id.stream();
        let (outcome, profit) = match (0..3).filter(|_| stream.die(6) == 6).count() {
            0 => (1, -1.0),
            3 => (0, self.triple_pays.into()),
            hits => (0, hits as f64),
        };
        measures[0] = Some(profit);
        Ok(outcome)
    }
}

fn main() -> Result<()> {
    let game = astragal::design("chuck-a-luck", &ChuckALuck { triple_pays: 3 })?;
    let options = SweepOptions {
        vary: vec![Vary::new("triple_pays", [3, 10, 20, 30])],
        games: 1_000_000,
        seed: Some(Seed(1)),
    };
    let sweep = astragal::sweep(&game, &options, &Control::default())?;
    print!("{}", render(&sweep.into(), Format::Text, &astragal::context_of(&game)?));
    Ok(())
}
