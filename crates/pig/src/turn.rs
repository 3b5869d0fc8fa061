//! The rules of one turn, which the simulation and the dialog both follow.

use std::hint::select_unpredictable;

use crate::Effect;

/// What one throw does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score {
    /// The points that it adds to the turn; 0 with an effect.
    pub points: u32,
    /// How it ends the turn, if it does.
    pub effect: Option<Effect>,
    /// Whether another throw must follow.
    pub must_roll: bool,
}

/// A turn under way. It selects where it might branch, since no processor can predict the dice.
#[derive(Clone, Copy, Debug, Default)]
pub struct Turn {
    /// The mover's bank, which a wipe empties.
    pub bank: u32,
    /// The points at stake.
    pub points: u32,
    /// The latest throw.
    pub last: Score,
}

impl Turn {
    #[inline]
    pub fn new(bank: u32) -> Self {
        Self { bank, ..Self::default() }
    }

    /// Takes in a throw.
    #[inline]
    pub fn add(&mut self, throw: Score) {
        self.points = select_unpredictable(throw.effect.is_some(), 0, self.points + throw.points);
        self.bank = select_unpredictable(throw.effect == Some(Effect::Wipe), 0, self.bank);
        self.last = throw;
    }

    /// What the bank will be if the turn ends now.
    #[inline]
    pub fn score(&self) -> u32 {
        self.bank + self.points
    }

    #[inline]
    pub fn wins(&self, goal: u32) -> bool {
        self.score() >= goal
    }

    /// Whether a bust or a wipe has ended it.
    #[inline]
    pub fn is_lost(&self) -> bool {
        self.last.effect.is_some()
    }

    /// Whether the mover may choose between throwing and holding.
    #[inline]
    pub fn is_free(&self) -> bool {
        !self.is_lost() & !self.last.must_roll
    }
}
