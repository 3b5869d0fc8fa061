//! Rounds of new candidates, each raced by successive halving (Karnin, Koren and Somekh, 2013).

use std::collections::{BTreeMap, BTreeSet};

use astragal_core::{Control, Error, Result, Seed, Stream};
use astragal_rules::Design;

use super::candidate::Candidate;
use super::space::{Space, Spot};
use super::target::Goal;
use crate::engine::{Plan, Table};
use crate::setup::Side;

/// The search plays the games from here on, which leaves the first games fresh for the winner.
const FIRST_GAME: u64 = 1_000_000_000_001;

/// How many games a new candidate plays. Each heat of a race doubles it.
const FIRST_HEAT: u64 = 64;

/// The share of candidates that go on to the next heat, at most.
const SURVIVORS: f64 = 0.6;

const SURVEYED: usize = 400;
const PARENTS: usize = 12;
const OFFSPRING: usize = 96;

/// How many candidates that lost a race narrowly get another chance in each round.
const REVIVED: usize = 12;

/// The search ends after this many rounds, or this many in a row without progress.
const MOST_ROUNDS: usize = 40;
const PATIENCE: usize = 4;

pub(super) struct Search<'a> {
    design: &'a Design,
    space: &'a Space,
    goals: &'a [Goal],
    seed: Seed,
    /// The most games for one candidate.
    most: u64,
    luck: Stream,
    candidates: BTreeMap<Spot, Candidate>,
    illegal: BTreeSet<Spot>,
    pub games_used: u64,
}

impl<'a> Search<'a> {
    pub fn new(
        design: &'a Design,
        space: &'a Space,
        goals: &'a [Goal],
        seed: Seed,
        most: u64,
    ) -> Self {
        // No game has the number 0.
        let luck = seed.game(0).stream();
        let (candidates, illegal) = Default::default();
        Self { design, space, goals, seed, most, luck, candidates, illegal, games_used: 0 }
    }

    /// Searches until it stops gaining, or `control` is stopped.
    pub fn run(&mut self, control: &Control) -> Result<()> {
        let (mut record, mut idle) = ((f64::INFINITY, f64::INFINITY), 0);
        for round in 1..=MOST_ROUNDS {
            if self.candidates.is_empty() {
                let field = self.space.survey(SURVEYED, &mut self.luck);
                self.race(field, SURVIVORS, control)?;
            } else if idle + 1 < PATIENCE {
                let field = self.challengers();
                self.race(field, SURVIVORS, control)?;
            } else {
                // Before the search ends, no close rival may lose by bad luck alone.
                self.race(self.rivals(), 1.0, control)?;
            }
            let standing = self.standing();
            let (loss, change) = standing;
            let gained = loss < 0.98 * record.0 || (loss <= record.0 && change < record.1);
            (record, idle) = if gained { (standing, 0) } else { (record, idle + 1) };
            if idle == PATIENCE || control.is_stopped() {
                break;
            }
            let rounds_left = (PATIENCE - idle).min(MOST_ROUNDS - round) as u64;
            control.expect(self.games_used + self.games_used / round as u64 * (rounds_left + 1));
        }
        Ok(())
    }

    /// The candidates, the best first: near ties by their change, and the rest by their loss.
    pub fn ranking(&self) -> Vec<(&Spot, &Candidate)> {
        let (bar, within) = (self.bar(), self.nearest().is_some_and(|best| best.within));
        let key = |c: &Candidate| match (c.settled, c.within) {
            (true, _) if c.within == within && c.loss <= bar => (0, c.change, c.loss),
            (true, true) => (1, c.loss, c.change),
            _ => (2, c.loss + c.fear, c.change),
        };
        let mut ranking: Vec<_> = self.candidates.iter().collect();
        ranking.sort_by(|(_, a), (_, b)| {
            let (a, b) = (key(a), key(b));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.total_cmp(&b.2))
        });
        ranking
    }

    /// How many of the settings that were tried were illegal.
    pub fn skipped(&self) -> u64 {
        self.illegal.len() as u64
    }

    /// Why there is no candidate at all.
    pub fn failure(&self, control: &Control) -> Error {
        let home = self.space.grid.settings(&self.space.home);
        let attempt = || Side::if_legal(self.design, &home, self.seed.game(FIRST_GAME), control);
        match control.check().and_then(|()| attempt()) {
            Ok(Err(cause)) => cause.context("none of the settings tried is legal"),
            _ => Error::interrupted(),
        }
    }

    /// The settled candidate with the least loss. One within every tolerance comes before any other.
    fn nearest(&self) -> Option<&Candidate> {
        let settled = self.candidates.values().filter(|candidate| candidate.settled);
        settled.min_by(|a, b| b.within.cmp(&a.within).then(a.loss.total_cmp(&b.loss)))
    }

    /// The greatest loss that ties with the nearest. Within the tolerance there is none to spare.
    fn bar(&self) -> f64 {
        self.nearest().map_or(f64::INFINITY, |best| if best.within { best.loss } else { best.fear })
    }

    /// The least loss, and the change of the leader.
    fn standing(&self) -> (f64, f64) {
        let change = self.ranking().first().map_or(f64::INFINITY, |(_, leader)| leader.change);
        (self.nearest().map_or(f64::INFINITY, |best| best.loss), change)
    }

    /// The change that a challenger must beat: once the goals are met, only a smaller one is better.
    fn change_to_beat(&self) -> f64 {
        let (loss, change) = self.standing();
        if loss > 0.0 { f64::INFINITY } else { change }
    }

    /// The rivals, and new spots near the best so far.
    fn challengers(&mut self) -> Vec<Spot> {
        let (mut luck, limit) = (self.luck.clone(), self.change_to_beat());
        let mut parents: Vec<&Spot> =
            self.ranking().iter().take(PARENTS).map(|&(spot, _)| spot).collect();
        if limit.is_finite() {
            // A smaller change may lie in quite another direction from home.
            parents.insert(1, &self.space.home);
        }
        let is_new =
            |spot: &Spot| !self.candidates.contains_key(spot) && !self.illegal.contains(spot);
        let offspring = (0..20 * OFFSPRING)
            .map(|_| self.space.offspring(&parents, &mut luck))
            .filter(|spot| is_new(spot) && self.space.change(spot) < limit);
        let field = offspring.take(OFFSPRING).chain(self.rivals()).collect();
        self.luck = luck;
        field
    }

    /// Home, the leader's neighbours, and the best of those that lost a race but have hope.
    fn rivals(&self) -> Vec<Spot> {
        let (ranking, bar, limit) = (self.ranking(), self.bar(), self.change_to_beat());
        let mut hopeful = ranking.clone();
        hopeful.retain(|(_, c)| c.is_running(bar) && c.change < limit);
        hopeful.sort_by(|(_, a), (_, b)| a.order(b));
        let neighbours =
            ranking.iter().take(1).flat_map(|(leader, _)| self.space.neighbours(leader));
        let near = neighbours
            .chain([self.space.home.clone()])
            .filter(|spot| self.space.change(spot) < limit);
        near.chain(hopeful.into_iter().take(REVIVED).map(|(spot, _)| spot.clone())).collect()
    }

    /// Plays `field` in heats until all have settled or dropped out. At most a `share` goes on.
    fn race(&mut self, mut field: Vec<Spot>, share: f64, control: &Control) -> Result<()> {
        field.sort_unstable();
        field.dedup();
        field.retain(|spot| !self.illegal.contains(spot));
        let (mut games, mut places) = (FIRST_HEAT, field.len() as f64);
        while !field.is_empty() && !control.is_stopped() {
            let bar = self.bar();
            field.retain(|spot| self.candidates.get(spot).is_none_or(|c| c.is_running(bar)));
            // Those from an earlier race have a bye until the heats catch up with them.
            let (mut runners, byes): (Vec<_>, _) =
                field.into_iter().partition(|spot| self.games(spot) < games);
            self.heat(&runners, games.min(self.most), control)?;
            runners.retain(|spot| self.candidates.contains_key(spot));
            runners.sort_by(|a, b| self.candidates[a].order(&self.candidates[b]));
            (games, places) = (2 * games, places * share);
            runners.truncate(places.ceil() as usize);
            field = [runners, byes].concat();
        }
        Ok(())
    }

    fn games(&self, spot: &Spot) -> u64 {
        self.candidates.get(spot).map_or(0, Candidate::games)
    }

    /// Brings each of `field` up to `games` games, which are the same games for all.
    fn heat(&mut self, field: &[Spot], games: u64, control: &Control) -> Result<()> {
        let Self { design, space, goals, seed, .. } = *self;
        let jobs: Vec<_> =
            field.iter().map(|spot| FIRST_GAME + self.games(spot)..FIRST_GAME + games).collect();
        let measures: Vec<&str> = goals.iter().filter_map(|goal| goal.measure.as_deref()).collect();
        let set_up = |job: usize, control: &Control| {
            let side = Side::if_legal(
                design,
                &space.grid.settings(&field[job]),
                seed.game(FIRST_GAME),
                control,
            )?
            .ok();
            Ok(Table::new(side.map(|side| side.keeping(&measures))))
        };
        Plan::new(seed, &jobs, &set_up).play_jobs(control, |job, sheet| {
            let spot = field[job].clone();
            if sheet.tallies.is_empty() {
                self.candidates.remove(&spot);
                self.illegal.insert(spot);
            } else {
                let change = space.change(&spot);
                let candidate =
                    self.candidates.entry(spot).or_insert_with(|| Candidate::new(change));
                candidate.learn(&sheet, goals, self.most);
                self.games_used += sheet.games;
            }
            Ok(())
        })?;
        Ok(())
    }
}
