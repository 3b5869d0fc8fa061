//! After a game: what the person's choices cost, and what the dice did.

use std::fmt;

use astragal_results::Choice;
use serde::Serialize;

use super::coach::{Coach, moments, verb};
use crate::{Event, Seat};

/// A choice that costs less than this is as good as the best.
const NEGLIGIBLE: f64 = 1e-9;

/// How the person's chance of winning went from `start` to `end`: `end = start + luck - cost`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The chance before the first throw.
    pub start: f64,
    /// 1 after a win and 0 after a loss.
    pub end: f64,
    /// What the throws of both players added to the chance. On average it is 0.
    pub luck: f64,
    /// What the person's choices took from it.
    pub cost: f64,
    /// How many choices the person made.
    pub choices: usize,
    /// The choices that were not the best, the costliest first.
    pub mistakes: Vec<Mistake>,
}

/// A choice that was not the best.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mistake {
    /// In which of the person's turns it was made, from 1.
    pub round: u32,
    /// The person's bank.
    pub me: u32,
    /// The computer's bank.
    pub them: u32,
    /// The turn's points.
    pub turn: u32,
    /// What the person did.
    pub chose: Choice,
    /// The chance of winning that it gave up.
    pub cost: f64,
}

impl Review {
    pub(super) fn new(coach: &Coach, history: &[Event]) -> Self {
        let moments = moments(history, Some(coach));
        let chance = |moment: Option<&super::Moment>| moment.and_then(|m| m.chance).unwrap_or(0.0);
        let (start, end) = (chance(moments.first()), chance(moments.last()));
        let mut review = Self { start, end, ..Self::default() };
        let mut round = 0;
        for [before, after] in moments.array_windows() {
            round += u32::from(before.event == Event::Turn { player: Seat::First });
            let Some((turn, chose)) = choice_between(&before.event, &after.event) else { continue };
            let [me, them] = before.banks;
            let hint = coach.hint(me, them, turn);
            let kept = if chose == Choice::Roll { hint.roll } else { hint.hold };
            let cost = if chose == hint.best { 0.0 } else { chance(Some(before)) - kept };
            review.choices += 1;
            review.cost += cost;
            if cost > NEGLIGIBLE {
                review.mistakes.push(Mistake { round, me, them, turn, chose, cost });
            }
        }
        review.luck = end - start + review.cost;
        review.mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        review
    }
}

/// The turn's points and the choice, if the person made a free one between two events.
fn choice_between(before: &Event, after: &Event) -> Option<(u32, Choice)> {
    let turn = match *before {
        Event::Turn { player: Seat::First } => 0,
        Event::Throw { player: Seat::First, effect: None, must_roll: false, turn, .. } => turn,
        _ => return None,
    };
    match after {
        Event::Throw { .. } => Some((turn, Choice::Roll)),
        Event::Hold { .. } => Some((turn, Choice::Hold)),
        _ => None,
    }
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [start, end, luck, cost] =
            [self.start, self.end, self.luck, self.cost].map(|x| 100.0 * x);
        let (choices, good) = (self.choices, self.choices - self.mistakes.len());
        writeln!(f, "Review, in points of your chance to win\n")?;
        writeln!(f, "  At the start  {start:>7.2}")?;
        writeln!(f, "  Luck          {luck:>+7.2}  the throws of both players")?;
        writeln!(f, "  Your choices  {:>+7.2}  {good} of {choices} were the best", 0.0 - cost)?;
        writeln!(f, "  At the end    {end:>7.2}")?;
        if !self.mistakes.is_empty() {
            writeln!(f, "\nCostliest mistakes\n")?;
        }
        for Mistake { round, me, them, turn, chose, cost } in self.mistakes.iter().take(3) {
            let (chose, cost) = (verb(*chose), 100.0 * cost);
            let position = format!("Turn {round}, at {me} to {them} with {turn} at stake");
            writeln!(f, "  {position}: to {chose} cost {cost:.2}")?;
        }
        Ok(())
    }
}
