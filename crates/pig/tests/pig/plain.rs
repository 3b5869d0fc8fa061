//! Value iteration over every position, as plain as can be, to check and to time the solver against.

use astragal_pig::{Effect, Score};

/// Says whether to hold, given `(me, them, turn)`. `None` plays best.
pub type Player<'a> = Option<&'a dyn Fn(usize, usize, usize) -> bool>;

/// The mover's chance of winning in every position.
pub struct Plain<'a> {
    goal: usize,
    throws: &'a [(Score, f64)],
    /// One for each seat, or one for both.
    players: &'a [Player<'a>],
    /// The chance after throwing, by seat, banks and turn points.
    rolls: Vec<f64>,
    /// The chance after the player's own choice.
    values: Vec<f64>,
}

impl<'a> Plain<'a> {
    pub fn new(goal: usize, throws: &'a [(Score, f64)], players: &'a [Player<'a>]) -> Self {
        let values = vec![0.5; players.len() * goal.pow(3)];
        Self { goal, throws, players, rolls: values.clone(), values }
    }

    /// Updates every position once, in place, and returns the largest change.
    pub fn step(&mut self) -> f64 {
        let mut change = 0.0_f64;
        for (seat, player) in self.players.iter().enumerate() {
            for me in (0..self.goal).rev() {
                for them in (0..self.goal).rev() {
                    for turn in (0..self.goal - me).rev() {
                        let roll = self.roll(seat, me, them, turn);
                        let hold = self.hold(seat, me, them, turn);
                        let holds = player.map_or(hold > roll, |holds| holds(me, them, turn));
                        let index = self.index(seat, me, them, turn);
                        change = change.max((roll - self.rolls[index]).abs());
                        self.rolls[index] = roll;
                        self.values[index] = if holds && turn > 0 { hold } else { roll };
                    }
                }
            }
        }
        change
    }

    pub fn roll(&self, seat: usize, me: usize, them: usize, turn: usize) -> f64 {
        let after = |score: Score| {
            let turn = turn + score.points as usize;
            match score.effect {
                Some(Effect::Bust) => self.hold(seat, me, them, 0),
                Some(Effect::Wipe) => self.hold(seat, 0, them, 0),
                None if me + turn >= self.goal => 1.0,
                None if score.must_roll => self.rolls[self.index(seat, me, them, turn)],
                None => self.values[self.index(seat, me, them, turn)],
            }
        };
        self.throws.iter().map(|&(score, chance)| chance * after(score)).sum()
    }

    pub fn hold(&self, seat: usize, me: usize, them: usize, turn: usize) -> f64 {
        1.0 - self.values[self.index(self.players.len() - 1 - seat, them, me + turn, 0)]
    }

    fn index(&self, seat: usize, me: usize, them: usize, turn: usize) -> usize {
        ((seat * self.goal + me) * self.goal + them) * self.goal + turn
    }
}
