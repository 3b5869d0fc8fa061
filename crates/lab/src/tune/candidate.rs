//! What a search knows of one setting of the rules.

use std::cmp::Ordering;

use super::target::Goal;
use crate::engine::Sheet;
use crate::metric::Metric;
use crate::statistics::Estimate;
use crate::tally::Tally;

/// Many candidates are looked at many times, so each gets the benefit of three standard errors.
const DOUBT: f64 = 1.5;

/// Fewer games than this can hide a rare event altogether.
const FEWEST_TO_SETTLE: u64 = 1000;

pub(super) struct Candidate {
    tally: Option<Tally>,
    /// How great a change it is from the starting rules.
    pub change: f64,
    /// Its figure for each goal.
    pub estimates: Vec<Option<Estimate>>,
    /// How far it is from all goals, in tolerances. Zero is as good as can be asked.
    pub loss: f64,
    /// The least and the greatest that the loss may be in truth.
    hope: f64,
    pub fear: f64,
    /// Whether every estimate is within its tolerance.
    pub within: bool,
    /// Whether more games would tell little.
    pub settled: bool,
}

impl Candidate {
    pub fn new(change: f64) -> Self {
        let (loss, hope, fear) = (f64::INFINITY, 0.0, f64::INFINITY);
        Self {
            tally: None,
            change,
            estimates: Vec::new(),
            loss,
            hope,
            fear,
            within: false,
            settled: false,
        }
    }

    pub fn games(&self) -> u64 {
        self.tally.as_ref().map_or(0, |tally| tally.games)
    }

    /// Whether more games might show that its loss is at most `bar`.
    pub fn is_running(&self, bar: f64) -> bool {
        !self.settled && self.hope <= bar
    }

    /// The order in a race: by loss, and then by change.
    pub fn order(&self, other: &Self) -> Ordering {
        self.loss.total_cmp(&other.loss).then(self.change.total_cmp(&other.change))
    }

    /// Counts the games of `sheet`. Nobody plays more than `most`.
    pub fn learn(&mut self, sheet: &Sheet, goals: &[Goal], most: u64) {
        let (side, more) = (&sheet.table.sides[0], &sheet.tallies[0]);
        let tally = self.tally.get_or_insert_with(|| Tally::new(&side.subject));
        tally.merge(more);
        let estimate =
            |goal: &Goal| Metric::find(&goal.target.metric, &side.subject.about)?.estimate(tally);
        self.estimates = goals.iter().map(estimate).collect();
        let gaps: Vec<Gap> =
            goals.iter().zip(&self.estimates).map(|(goal, &e)| Gap::new(goal, e)).collect();
        let loss = |shift: f64| {
            let misses = goals
                .iter()
                .zip(&gaps)
                .map(|(goal, gap)| goal.miss(gap.distance + shift * gap.doubt));
            misses.map(|miss| miss * miss).sum::<f64>().sqrt()
        };
        (self.hope, self.loss, self.fear) = (loss(-DOUBT), loss(0.0), loss(1.0));
        self.within = gaps.iter().all(|gap| gap.distance <= 1.0);
        let clear = gaps.iter().all(|gap| gap.is_clear(self.loss));
        self.settled = tally.games >= most || (clear && tally.games >= FEWEST_TO_SETTLE);
    }

    /// How many fresh games should show whether it meets the `goals`.
    pub fn games_to_confirm(&self, goals: &[Goal]) -> u64 {
        let growth = goals.iter().zip(&self.estimates).map(|(goal, &estimate)| {
            let gap = Gap::new(goal, estimate);
            // The fresh interval must fit in the room that is left, though both runs have errors.
            let room = if self.within { 1.0 - gap.distance - gap.doubt / 2.0 } else { 1.0 };
            let ratio = gap.doubt / (room / 2.5).clamp(0.05, 0.5);
            ratio * ratio
        });
        (self.games() as f64 * growth.fold(0.0, f64::max)) as u64
    }
}

/// How far an estimate is from its goal, and the half-width of its interval, in tolerances.
struct Gap {
    distance: f64,
    doubt: f64,
}

impl Gap {
    /// Farther than any real gap, yet small enough to square.
    const UNKNOWN: f64 = 1e100;

    fn new(goal: &Goal, estimate: Option<Estimate>) -> Self {
        estimate.map_or(Self { distance: Self::UNKNOWN, doubt: 0.0 }, |estimate| Self {
            distance: goal.distance(estimate.value).min(Self::UNKNOWN),
            doubt: (estimate.half_width() / goal.tolerance).min(Self::UNKNOWN),
        })
    }

    /// Whether the doubt is small beside the tolerance, or the whole `loss`, or the room to spare.
    fn is_clear(&self, loss: f64) -> bool {
        self.doubt <= (1.0 / 3.0_f64).max(loss / 100.0).max(-self.distance / DOUBT)
    }
}
