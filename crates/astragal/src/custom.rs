//! Games written in Rust.

use std::marker::PhantomData;
use std::sync::Arc;

use astragal_rules::{decode, encode, infer_schema};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Control, Design, Family, Files, Game, Result};

/// Gives a [`Game`] of your own the whole lab. Its fields are its rules.
///
/// ```
/// use astragal::serde::{Deserialize, Serialize};
/// use astragal::{About, Control, Game, GameId, Measures, Random, Result, SweepOptions, Vary};
///
/// /// The Chevalier de Méré's bet: a six within a few throws.
/// #[derive(Serialize, Deserialize)]
/// #[serde(crate = "astragal::serde")]
/// struct Bet {
///     throws: u32,
/// }
///
/// impl Game for Bet {
///     fn about(&self) -> About {
///         About::new(["won", "lost"], ["sixes"])
///     }
///
///     fn play(&self, id: GameId, measures: &mut Measures) -> Result<usize> {
///         let mut stream = id.stream();
///         let sixes = (0..self.throws).filter(|_| stream.die(6) == 6).count();
///         measures[0] = Some(sixes as f64);
///         Ok(if sixes > 0 { 0 } else { 1 })
///     }
/// }
///
/// let bet = astragal::design("a six", &Bet { throws: 4 })?;
/// let vary = vec![Vary::new("throws", 3..=4)];
/// let options = SweepOptions { vary, games: 100_000, seed: Some(astragal::Seed(1)) };
/// let sweep = astragal::sweep(&bet, &options, &Control::default())?;
/// let won = |point: usize| sweep.points[point].result.outcomes["won"].rate;
/// assert!(won(0) < 0.5 && 0.5 < won(1));
/// # Ok::<(), astragal::Error>(())
/// ```
///
/// To check rules beyond their types, or to describe them, implement [`Family`] instead.
pub fn design<G>(name: &str, game: &G) -> Result<Design>
where
    G: Game + Serialize + DeserializeOwned + 'static,
{
    let defaults = encode(game)?;
    let family =
        Custom::<G> { name: name.into(), schema: infer_schema(&defaults), game: PhantomData };
    Design::new(Arc::new(family), &defaults, Files::disk())
}

struct Custom<G> {
    name: String,
    schema: Value,
    game: PhantomData<G>,
}

impl<G: Game + Serialize + DeserializeOwned + 'static> Family for Custom<G> {
    fn name(&self) -> &str {
        &self.name
    }

    fn schema(&self) -> Value {
        self.schema.clone()
    }

    fn complete(&self, rules: &Value, _: &Files) -> Result<Value> {
        encode(&decode::<G>(rules)?)
    }

    fn build(&self, rules: &Value, _: &Files, _: &Control) -> Result<Box<dyn Game>> {
        Ok(Box::new(decode::<G>(rules)?))
    }
}
