//! The solver's inner loop: the worth of eight turns, from the goal back to their first throw.

use multiversion::multiversion;

use super::Role;
use super::grid::{Grid, LOSE, Row, Strip, WIN, WIPES, Worth, lane_of, won};
use super::lanes::{LANES, Lanes};
use super::law::Law;
use crate::strategy::Policy;

/// Holding must improve the odds of winning by this fraction, or the choices count as equal.
pub const TIE: f64 = 1e-12;

/// One thread's tables for sweeping, by the row of a [`Strip`]'s block.
///
/// A bust's worth is not known yet, so the worths here leave out the turns that end in one.
/// The chance of a bust is then what winning and losing lack of 1.
pub struct Sweeper<const C: usize> {
    /// The worth of a free choice.
    free: Vec<Row<C>>,
    /// The worth of throwing.
    roll: Vec<Row<C>>,
    /// Positive where the mover holds.
    holds: Vec<Lanes>,
}

/// What one sweep works on.
struct Job<'a, const C: usize> {
    law: &'a Law,
    /// What it is worth to hold, by row. The strip's own row is what a bust is worth.
    block: &'a [Row<C>],
    first_row: usize,
    /// From this row on, the mover is taken to hold.
    end_row: usize,
    /// The part of a throw's worth that is the same all through the turn.
    constant: Row<C>,
    decides: bool,
    /// Whether `roll` and `holds` are wanted afterwards.
    records: bool,
}

impl<const C: usize> Sweeper<C> {
    pub fn new(law: &Law) -> Self {
        let rows = law.goal + LANES + law.longest;
        Self {
            free: vec![won(); rows],
            roll: vec![won(); rows],
            holds: vec![Lanes::all(0.0); rows],
        }
    }

    /// The worth of the turns of `strip` apart from their busts.
    pub fn start(&mut self, law: &Law, grid: &Grid<C>, role: &Role, strip: Strip) -> Row<C> {
        self.sweep(law, grid, role, strip, !law.forced.is_empty())
    }

    /// Prepares [`holds`](Self::holds) and [`throwing`](Self::throwing) for the turns of `strip`.
    pub fn record(&mut self, law: &Law, grid: &Grid<C>, role: &Role, strip: Strip) {
        self.sweep(law, grid, role, strip, true);
    }

    pub fn holds(&self, row: usize, lane: usize) -> bool {
        self.holds[row].0[lane] > 0.0
    }

    /// The worth of throwing, apart from a bust.
    pub fn throwing(&self, row: usize, lane: usize) -> Worth<C> {
        lane_of(&self.roll[row], lane)
    }

    fn sweep(
        &mut self,
        law: &Law,
        grid: &Grid<C>,
        role: &Role,
        strip: Strip,
        records: bool,
    ) -> Row<C> {
        let last_row = law.goal + LANES - 1;
        let end_row = match role {
            Role::Follows(policy) if !records => end_of_reach(law, policy, strip),
            _ => last_row,
        };
        if let Role::Follows(policy) = role {
            self.follow(law, policy, strip, end_row);
        }
        let job = Job {
            law,
            block: grid.block(strip.block),
            first_row: strip.row,
            end_row,
            constant: constant_part(law, grid, strip),
            decides: matches!(role, Role::Best),
            records,
        };
        sweep_back(self, &job)
    }

    fn follow(&mut self, law: &Law, policy: &Policy, strip: Strip, end_row: usize) {
        let holds = &mut self.holds[strip.row..end_row];
        holds.fill(Lanes::all(0.0));
        for (lane, me, them) in strip.turns(law.goal) {
            for range in policy.hold_ranges(me as u32, them as u32) {
                let rows = holds.iter_mut().take(range.end as usize).skip(range.start as usize);
                rows.for_each(|row| row.0[lane] = 1.0);
            }
        }
    }
}

/// The row from which on `policy` never throws: it holds over a stretch that no throw can jump.
fn end_of_reach(law: &Law, policy: &Policy, strip: Strip) -> usize {
    let reach = strip.turns(law.goal).map(|(_, me, them)| {
        let mut ranges = policy.hold_ranges(me as u32, them as u32);
        let wall = ranges.find(|range| range.len() >= law.longest);
        wall.map_or(usize::MAX, |range| range.start as usize).min(law.goal - me)
    });
    strip.row + reach.max().unwrap_or(1)
}

/// What wipes and outright wins add to each throw. With an empty bank, a wipe is just a bust.
fn constant_part<const C: usize>(law: &Law, grid: &Grid<C>, strip: Strip) -> Row<C> {
    let mut part = [Lanes::all(0.0); C];
    part[WIN] = Lanes::all(law.outright);
    if law.wipe > 0.0 {
        for (lane, _, them) in strip.turns(law.goal).filter(|&(_, me, _)| me > 0) {
            for (channel, wiped) in grid.get(0, them).into_iter().enumerate() {
                part[channel].0[lane] += law.wipe * (wiped + f64::from(channel == WIPES));
            }
        }
    }
    part
}

#[multiversion(targets("x86_64+avx2+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
fn sweep_back<const C: usize>(sweeper: &mut Sweeper<C>, job: &Job<'_, C>) -> Row<C> {
    let Job { law, block, first_row, end_row, .. } = *job;
    let (free, roll) = (&mut sweeper.free[..], &mut sweeper.roll[..]);
    let holds = &mut sweeper.holds[..];
    for row in end_row..end_row + law.longest {
        free[row] = block[row.min(block.len() - 1)];
    }
    let bust = block[first_row];
    let mut row = end_row;
    loop {
        row -= 1;
        let mut throwing = job.constant;
        add_throws(&mut throwing, &law.forced, &roll[row..]);
        add_throws(&mut throwing, &law.free, &free[row..]);
        if row >= law.goal {
            let past_goal = Lanes::from_fn(|lane| lane as f64);
            let past_goal = Lanes::all((row + 1 - law.goal) as f64) - past_goal;
            throwing = select(past_goal, &won(), &throwing);
        }
        let holding = &block[row];
        let hold =
            if job.decides { gain_by_holding(holding, &throwing, &bust) } else { holds[row] };
        free[row] = select(hold, holding, &throwing);
        if job.records {
            (roll[row], holds[row]) = (throwing, hold);
        }
        if row == first_row {
            return throwing;
        }
    }
}

#[inline(always)]
fn add_throws<const C: usize>(sum: &mut Row<C>, throws: &[(usize, f64)], ahead: &[Row<C>]) {
    for &(points, chance) in throws {
        for (sum, &worth) in sum.iter_mut().zip(&ahead[points]) {
            *sum = *sum + Lanes::all(chance) * worth;
        }
    }
}

/// Positive where holding has the better odds. Odds magnify whichever chance is the smaller.
#[inline(always)]
fn gain_by_holding<const C: usize>(holding: &Row<C>, throwing: &Row<C>, bust: &Row<C>) -> Lanes {
    let busts = Lanes::all(1.0) - throwing[WIN] - throwing[LOSE];
    let win = throwing[WIN] + busts * bust[WIN];
    let lose = throwing[LOSE] + busts * bust[LOSE];
    holding[WIN] * lose - holding[LOSE] * Lanes::all(1.0 + TIE) * win
}

#[inline(always)]
fn select<const C: usize>(by: Lanes, yes: &Row<C>, no: &Row<C>) -> Row<C> {
    let mut row = *no;
    for (no, &yes) in row.iter_mut().zip(yes) {
        *no = by.select(yes, *no);
    }
    row
}
