//! Rounds of new candidates, each raced by successive halving (Karnin, Koren and Somekh, 2013).

use std::collections::{BTreeMap, BTreeSet};

use astragal_core::{Control, Result, Seed, Stream};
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
            let field = if self.candidates.is_empty() {
                self.space.survey(SURVEYED, &mut self.luck)
            } else {
                self.challengers()
            };
            self.race(field, control)?;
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
        let bar = self.bar();
        let key = |c: &Candidate| match bar {
            Some(bar) if c.settled && c.loss <= bar => (0, c.change, c.loss),
            _ => (if c.settled && c.within { 1 } else { 2 }, c.loss + c.fear, c.change),
        };
        let mut ranking: Vec<_> = self.candidates.iter().filter(|(_, c)| c.games() > 0).collect();
        ranking.sort_by(|(_, a), (_, b)| {
            let (a, b) = (key(a), key(b));
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.total_cmp(&b.2))
        });
        ranking
    }

    /// The settled candidate with the least loss. One within every tolerance comes before any other.
    fn nearest(&self) -> Option<&Candidate> {
        let settled = self.candidates.values().filter(|candidate| candidate.settled);
        settled.min_by(|a, b| b.within.cmp(&a.within).then(a.loss.total_cmp(&b.loss)))
    }

    /// The greatest loss that ties with the nearest. Within the tolerance there is none to spare.
    fn bar(&self) -> Option<f64> {
        self.nearest().map(|best| if best.within { best.loss } else { best.fear })
    }

    /// The least loss, and the change of the leader.
    fn standing(&self) -> (f64, f64) {
        let change = self.ranking().first().map_or(f64::INFINITY, |(_, leader)| leader.change);
        (self.nearest().map_or(f64::INFINITY, |best| best.loss), change)
    }

    /// The field of the next race.
    fn challengers(&mut self) -> Vec<Spot> {
        let mut luck = self.luck.clone();
        let ranking = self.ranking();
        let parents: Vec<&Spot> = ranking.iter().take(PARENTS).map(|&(spot, _)| spot).collect();
        let Some(leader) = parents.first() else { return Vec::new() };
        // Once the goals are met, only a smaller change is any better.
        let (loss, change) = self.standing();
        let is_better = |spot: &Spot| loss > 0.0 || self.space.change(spot) < change;
        let is_new =
            |spot: &Spot| !self.candidates.contains_key(spot) && !self.illegal.contains(spot);

        let mut field = BTreeSet::new();
        for _ in 0..20 * OFFSPRING {
            let spot = self.space.offspring(&parents, &mut luck);
            if field.len() < OFFSPRING && is_new(&spot) && is_better(&spot) {
                field.insert(spot);
            }
        }
        let bar = self.bar().unwrap_or(f64::INFINITY);
        let mut hopeful: Vec<_> = ranking
            .iter()
            .filter(|(spot, c)| !c.settled && c.hope <= bar && is_better(spot))
            .collect();
        hopeful.sort_by(|(_, a), (_, b)| {
            a.loss.total_cmp(&b.loss).then(a.change.total_cmp(&b.change))
        });
        field.extend(hopeful.iter().take(REVIVED).map(|&(spot, _)| (*spot).clone()));
        field.extend(self.space.neighbours(leader).into_iter().filter(is_better));
        self.luck = luck;
        field.into_iter().collect()
    }

    /// Plays `field` in heats, dropping the hopeless and the worst, until the rest are settled.
    fn race(&mut self, mut field: Vec<Spot>, control: &Control) -> Result<()> {
        field.sort_unstable();
        field.dedup();
        field.retain(|spot| !self.illegal.contains(spot));
        let (mut games, mut places) = (FIRST_HEAT, field.len() as f64);
        while !field.is_empty() && !control.is_stopped() {
            self.heat(&field, games.min(self.most), control)?;
            let bar = self.bar().unwrap_or(f64::INFINITY);
            field.retain(|spot| {
                self.candidates.get(spot).is_some_and(|c| !c.settled && c.hope <= bar)
            });
            field.sort_by(|a, b| {
                let (a, b) = (&self.candidates[a], &self.candidates[b]);
                a.loss.total_cmp(&b.loss).then(a.change.total_cmp(&b.change))
            });
            (games, places) = (2 * games, places * SURVIVORS);
            field.truncate((places as usize).max(2));
        }
        Ok(())
    }

    /// Brings each of `field` up to `games` games, which are the same games for all.
    fn heat(&mut self, field: &[Spot], games: u64, control: &Control) -> Result<()> {
        let Self { design, space, goals, .. } = *self;
        let played = |spot: &Spot| self.candidates.get(spot).map_or(0, Candidate::games);
        let field: Vec<&Spot> = field.iter().filter(|spot| played(spot) < games).collect();
        let jobs: Vec<_> =
            field.iter().map(|spot| FIRST_GAME + played(spot)..FIRST_GAME + games).collect();
        let measures: Vec<&str> = goals.iter().filter_map(|goal| goal.measure.as_deref()).collect();
        let set_up = |job: usize, control: &Control| {
            let side = Side::if_legal(design, &space.grid.settings(field[job]), control)?;
            Ok(Table::new(side.map(|side| side.keeping(&measures))))
        };
        Plan::new(self.seed, &jobs, &set_up).play_jobs(control, |job, sheet| {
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
