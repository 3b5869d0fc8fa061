//! A person's game of Pig. The server keeps no game: each request replays it from its seed.

use std::sync::Arc;

use astragal::pig::{Coach, Match, PigRules};
use astragal::results::Choice;
use astragal::{Control, Error, Result, Rules, Seed, pig_family};
use serde_json::{Value, json};

use super::Body;
use crate::memo::Memo;
use crate::{Shelf, limits};

pub struct Play {
    rules: Rules,
    seed: Seed,
    choices: Vec<Choice>,
}

/// What all games under the same rules share, and may take seconds to work out.
pub struct Seated {
    game: Match,
    /// The coach, or why there is none.
    coach: Result<Coach>,
}

impl Play {
    pub fn read(mut body: Body, shelf: &Shelf) -> Result<Self> {
        let seed = body.read("seed", str::parse)?.unwrap_or_else(Seed::draw);
        let choices = body.read("choices", choices)?.unwrap_or_default();
        let rules = body.into_design(&["seed", "choices"], shelf)?.check()?;
        limits::check("the goal", PigRules::of(&rules)?.goal.into(), limits::PLAYED_GOAL)?;
        Ok(Self { rules, seed, choices })
    }

    pub fn answer(&self, shelf: &Shelf, memo: &Memo<Seated>, control: &Control) -> Result<Value> {
        let Seated { game, coach } = &*self.seat(shelf, memo, control)?;
        let mut replay =
            json!(game.replay(self.seed, &self.choices, coach.as_ref().ok(), control)?);
        let note = |why: &Error| format!("There are no hints or chances: {}.", why.message());
        replay["seed"] = self.seed.to_string().into();
        replay["dice"] = json!(game.rules().dice);
        replay["second"] = json!(game.rules().second);
        replay["note"] = json!(coach.as_ref().err().map(note));
        Ok(replay)
    }

    fn seat(&self, shelf: &Shelf, memo: &Memo<Seated>, control: &Control) -> Result<Arc<Seated>> {
        let key = self.rules.to_json().to_string();
        if let Some(known) = memo.get(&key) {
            return Ok(known);
        }
        let game = pig_family(shelf.script_limits).seat(&self.rules, control)?;
        let coach = match limits::COACHED_GOAL {
            most if game.rules().goal <= most => game.coach(control),
            most => Err(Error::input(format!("the server works them out up to a goal of {most}"))),
        };
        control.check()?;
        Ok(memo.keep(key, Seated { game, coach }, 1))
    }
}

fn choices(letters: &str) -> Result<Vec<Choice>> {
    limits::check("their number", letters.len() as u64, limits::CHOICES)?;
    let choice = |letter| match letter {
        'r' | 'R' => Ok(Choice::Roll),
        'h' | 'H' => Ok(Choice::Hold),
        _ => Err(Error::input(format!("`{letter}` is not a choice"))
            .help("write `r` for each roll and `h` for each hold, such as \"rrh\"")),
    };
    letters.chars().map(choice).collect()
}
