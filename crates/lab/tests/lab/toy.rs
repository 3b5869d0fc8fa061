//! Games made of one function, and what the tests share.

use std::fmt::Debug;
use std::num::NonZeroUsize;
use std::sync::Arc;

use astragal_core::{
    About, Control, Error, ErrorKind, Game, GameId, Measures, Outcome, Random, Result, Seed,
};
use astragal_files::Files;
use astragal_lab::SimulateOptions;
use astragal_results::{Document, Simulation};
use astragal_rules::{Design, Family, infer_schema};
use serde_json::{Value, json};

type Play = dyn Fn(&Value, GameId, &mut Measures) -> Result<usize> + Send + Sync;

/// A game that ends in `win` or `loss`. A rule below zero is illegal.
#[derive(Clone)]
pub struct Toy {
    rules: Value,
    pub about: About,
    play: Arc<Play>,
}

impl Toy {
    pub fn new(
        rules: Value,
        measures: &[&str],
        play: impl Fn(&Value, GameId, &mut Measures) -> Result<usize> + Send + Sync + 'static,
    ) -> Self {
        let outcomes = [Outcome::new("win", "a win"), Outcome::from("loss").with_note("try again")];
        Self { rules, about: About::new(outcomes, measures.iter().copied()), play: Arc::new(play) }
    }

    pub fn design(&self) -> Design {
        Design::new(Arc::new(self.clone()), &self.rules, Files::only(Default::default())).unwrap()
    }

    /// As if it were read from a script with this digest.
    pub fn scripted(mut self, digest: &str) -> Design {
        self.about.digests = vec![("script".into(), digest.into())];
        self.design()
    }
}

impl Family for Toy {
    fn name(&self) -> &str {
        "toy"
    }

    fn schema(&self) -> Value {
        infer_schema(&self.rules)
    }

    fn complete(&self, rules: &Value, _: &Files) -> Result<Value> {
        let mut entries = rules.as_object().into_iter().flatten();
        match entries.find(|(_, value)| value.as_f64().is_some_and(|number| number < 0.0)) {
            Some((key, _)) => Err(Error::input(format!("`{key}` is below zero"))),
            None => Ok(rules.clone()),
        }
    }

    fn build(&self, rules: &Value, _: &Files, _: &Control) -> Result<Box<dyn Game>> {
        Ok(Box::new(Self { rules: rules.clone(), ..self.clone() }))
    }
}

impl Game for Toy {
    fn about(&self) -> About {
        self.about.clone()
    }

    fn play(&self, id: GameId, measures: &mut Measures) -> Result<usize> {
        (self.play)(&self.rules, id, measures)
    }
}

pub fn number(rules: &Value, key: &str) -> f64 {
    rules[key].as_f64().unwrap()
}

/// Won with the chance `bias`. It measures a die plus `bonus`, a fraction of either sign, and a
/// prize that only winners get. `unused` does nothing.
pub fn coin() -> Toy {
    let rules = json!({ "bias": 0.5, "bonus": 0, "unused": 3 });
    Toy::new(rules, &["die", "drift", "prize"], |rules, id, measures| {
        let mut stream = id.stream();
        let luck = stream.fraction();
        let won = luck < number(rules, "bias");
        measures[0] = Some(f64::from(stream.die(6)) + number(rules, "bonus"));
        measures[1] = Some((stream.fraction() - 0.5) * 5000.0);
        measures[2] = won.then_some(luck * 100.0);
        Ok(usize::from(!won))
    })
}

pub fn threads(count: usize) -> Control {
    Control::with_threads(NonZeroUsize::new(count).unwrap())
}

pub fn games(games: u64) -> SimulateOptions {
    SimulateOptions { games: Some(games), seed: Some(Seed(1)), ..Default::default() }
}

pub fn run(design: &Design, count: u64) -> Simulation {
    astragal_lab::simulate(design, &games(count), &threads(2)).unwrap()
}

pub fn bytes(result: impl Into<Document>) -> String {
    result.into().to_json()
}

pub fn parsed<T: std::str::FromStr<Err: Debug>>(texts: &[&str]) -> Vec<T> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T>, words: &str) {
    let Err(error) = result else { panic!("not refused: {words}") };
    assert_eq!(error.kind(), ErrorKind::Input, "{error}");
    assert!(error.to_string().contains(words), "{error}");
}

#[track_caller]
pub fn assert_near(found: impl Into<Option<f64>>, known: f64, within: f64) {
    let found = found.into().unwrap();
    assert!((found - known).abs() <= within, "{found} is not {known}");
}
