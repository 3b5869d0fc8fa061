//! The dialog's game without a terminal, for a page that draws it.

use std::io;

use astragal_core::{Control, Error, Result, Seed};
use astragal_results::Choice;
use serde::Serialize;

use super::coach::moments;
use super::{Coach, DialogError, Hint, JavaRandom, Moment, PigGame, Review};
use crate::{Ending, Event, Match};

/// A game as far as the person's choices take it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// The score that wins.
    pub goal: u32,
    /// Everything that has happened, in order.
    pub moments: Vec<Moment>,
    /// The person's bank and the computer's.
    pub banks: [u32; 2],
    /// The person's next choice, unless the game is over. The computer never keeps it waiting.
    pub pending: Option<Pending>,
    /// How the game ended, once it has.
    pub outcome: Option<Ending>,
    /// The review of a game that is over, if there is a [`Coach`].
    pub review: Option<Review>,
}

/// A choice that the person has yet to make.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pending {
    /// The turn's points.
    pub turn: u32,
    /// The chances of both choices, if there is a [`Coach`].
    pub hint: Option<Hint>,
}

impl Match {
    /// The game that the dialog plays with this `seed` when the person makes these `choices`.
    ///
    /// Choices after the end of the game are ignored. A `coach` must be this match's own.
    pub fn replay(
        &self,
        seed: Seed,
        choices: &[Choice],
        coach: Option<&Coach>,
        control: &Control,
    ) -> Result<Replay> {
        let goal = self.rules.goal;
        if coach.is_some_and(|coach| coach.goal() != goal) {
            return Err(Error::input("the coach was made for another game"));
        }
        let answers = choices.iter().map(|&c| if c == Choice::Roll { "y\n" } else { "n\n" });
        let typed: String = ["\n\n"].into_iter().chain(answers).collect();
        let mut game = PigGame::new(self, typed.as_bytes(), io::sink(), control)?;
        game.history = Some(Vec::new());
        let outcome = match game.play_game(&mut JavaRandom::new(seed)) {
            Err(DialogError::InputEnded) => None,
            result => Some(result?),
        };
        let history = game.history.unwrap_or_default();
        let moments = moments(&history, coach);
        let banks = moments.last().map_or([0; 2], |moment| moment.banks);
        let pending = outcome.is_none().then(|| {
            let turn = if let Some(&Event::Throw { turn, .. }) = history.last() { turn } else { 0 };
            Pending { turn, hint: coach.map(|coach| coach.hint(banks[0], banks[1], turn)) }
        });
        let review = outcome.and(coach).map(|coach| Review::new(coach, &history));
        Ok(Replay { goal, moments, banks, pending, outcome, review })
    }
}
