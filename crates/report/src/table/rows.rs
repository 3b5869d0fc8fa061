//! The columns and rows of each kind of result.

use astragal_results::{Choice, Comparison, Duel, Impact, Simulation, Solution, Sweep, Tuning};
use indexmap::{IndexMap, IndexSet};

use super::{Cell, Table};
use crate::figures::{Estimate, Metric, Unit};

macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$(Cell::from($cell)),*] };
}

pub fn simulation(result: &Simulation) -> Table {
    let columns = "type metric count estimate low high sd min p10 median p90 max";
    let outcomes = result.outcomes.iter().map(|(name, outcome)| {
        row!["outcome", name.as_str(), outcome.count, outcome.rate, outcome.low, outcome.high]
    });
    let measures = result.measures.iter().map(|(name, m)| {
        let figures = [m.mean, m.low, m.high, m.sd, m.min, m.p10, m.median, m.p90, m.max];
        [row!["measure", name.as_str(), m.count], figures.map(Cell::from).into()].concat()
    });
    Table::new(columns.split(' '), outcomes.chain(measures))
        .with("games", result.games)
        .with("seed", Cell::Whole(result.seed.0))
        .with("partial", result.partial)
}

pub fn comparison(result: &Comparison) -> Table {
    let columns = "variant type metric estimate low high \
                   difference difference_low difference_high real games seed";
    let rows = result.variants.iter().flat_map(|variant| {
        Metric::all([&variant.result]).into_iter().map(|metric| {
            let kind = if metric.unit == Unit::Rate { "outcome" } else { "measure" };
            let difference = variant.differences.get(metric.name);
            let parts = [
                row![variant.name.as_str(), kind, metric.name],
                cells(metric.of(&variant.result)),
                cells(difference.map(Estimate::from)),
                row![difference.map(|difference| difference.real), variant.result.games],
                row![Cell::Whole(variant.result.seed.0)],
            ];
            parts.concat()
        })
    });
    Table::new(columns.split(' '), rows).with("partial", result.partial)
}

pub fn sweep(result: &Sweep) -> Table {
    let metrics = Metric::all(result.points.iter().map(|point| &point.result));
    let figures = metrics.iter().flat_map(|metric| with_bounds(metric.name));
    let columns = result.vary.keys().cloned().chain(figures).chain(["games".into()]);
    let rows = result.points.iter().map(|point| {
        let settings = result.vary.keys().map(|key| Cell::of_rule(point.settings.get(key)));
        let figures = metrics.iter().flat_map(|metric| cells(metric.of(&point.result)));
        settings.chain(figures).chain([point.result.games.into()]).collect()
    });
    Table::new(columns, rows)
        .with("seed", Cell::Whole(result.seed.0))
        .with("partial", result.partial)
}

pub fn impact(result: &Impact) -> Table {
    let rows = result.effects.iter().map(|effect| {
        let [from, to] = [&effect.from, &effect.to].map(|value| Cell::of_rule(Some(value)));
        row![effect.key.as_str(), from, to, effect.estimate, effect.low, effect.high, effect.real]
    });
    Table::new("key from to estimate low high real".split(' '), rows)
        .with("metric", result.metric.as_str())
        .with("baseline", result.baseline)
        .with("games", result.games)
        .with("seed", Cell::Whole(result.seed.0))
        .with("partial", result.partial)
}

pub fn tuning(result: &Tuning) -> Table {
    let targets: IndexMap<_, _> = result.targets.iter().map(|t| (t.metric.as_str(), t)).collect();
    let columns = (["rank".into()].into_iter())
        .chain(result.settings.keys().cloned())
        .chain(targets.keys().flat_map(|metric| with_bounds(metric)))
        .chain(["games".into(), "reached".into()]);
    let winner = [
        row![1_u64],
        result.settings.values().map(|value| Cell::of_rule(Some(value))).collect(),
        targets.values().flat_map(|target| cells(Estimate::of_target(target))).collect(),
        row![result.result.games, result.reached],
    ];
    let runners_up = result.runners_up.iter().zip(2_u64..).map(|(other, rank)| {
        let estimate = |metric| other.estimates.get(metric).copied().flatten();
        let parts = [
            row![rank],
            result.settings.keys().map(|key| Cell::of_rule(other.settings.get(key))).collect(),
            targets.keys().flat_map(|&m| row![estimate(m), Cell::Empty, Cell::Empty]).collect(),
            row![other.games],
        ];
        parts.concat()
    });
    Table::new(columns, [winner.concat()].into_iter().chain(runners_up))
        .with("seed", Cell::Whole(result.seed.0))
        .with("partial", result.partial)
}

pub fn solution(result: &Solution) -> Table {
    let columns = "first_wins against head_start_player head_start_points head_start_first_wins \
                   me them turn roll hold best";
    let start = result.head_start.as_ref();
    let mut row = row![
        result.first_wins,
        result.against.as_deref(),
        start.map(|start| start.player.as_str()),
        start.map(|start| u64::from(start.points)),
        start.map(|start| start.first_wins),
    ];
    if let Some(at) = &result.position {
        let [me, them, turn] = [at.me, at.them, at.turn].map(u64::from);
        let best = if at.best == Choice::Roll { "roll" } else { "hold" };
        row.extend(row![me, them, turn, at.roll, at.hold, best]);
    }
    Table::new(columns.split(' '), [row])
}

pub fn duel(result: &Duel) -> Table {
    let ranked: IndexSet<_> = result.ranking.iter().map(|standing| &standing.strategy).collect();
    let pairs = result.pairs.iter().map(|pair| {
        let place = ranked.get_index_of(&pair.first);
        let (rank, mean) = place.map(|at| (at as u64 + 1, result.ranking[at].mean)).unzip();
        row![pair.first.as_str(), pair.second.as_str(), pair.first_wins, rank, mean]
    });
    let rejected = result.rejected.iter().map(|rejected| {
        [row![rejected.strategy.as_str()], vec![Cell::Empty; 4], row![rejected.error.as_str()]]
            .concat()
    });
    let columns = "first second first_wins first_rank first_mean error";
    Table::new(columns.split(' '), pairs.chain(rejected))
}

fn with_bounds(name: &str) -> [String; 3] {
    [name.into(), format!("{name}_low"), format!("{name}_high")]
}

fn cells(estimate: Option<Estimate>) -> Vec<Cell> {
    let (low, high) = estimate.and_then(|estimate| estimate.interval).unzip();
    row![estimate.map(|estimate| estimate.value), low, high]
}
