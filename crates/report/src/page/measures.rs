//! The tables and charts of a simulation's measures.

use astragal_core::text::capitalised;
use astragal_results::{MeasureFigures, Simulation};
use indexmap::IndexMap;

use super::{Block, Distribution, Grid, Page, Role, Row, listing};
use crate::figures::{Digits, Estimate, UNKNOWN, Unit, counted, plain};

pub fn write(page: &mut Page, result: &Simulation) {
    if let Some((name, measure)) = result.measures.first()
        && let Some(chart) = Distribution::of(name, measure, 70)
    {
        page.heading(capitalised(name));
        page.add(Block::Histogram(chart));
    }
    let plain: Vec<_> = result.measures.iter().filter(|(name, _)| !name.contains('.')).collect();
    if !plain.is_empty() {
        page.heading("Measures, per game");
        page.grid(summary(&plain));
    }
    let gaps = result.measures.iter().filter(|(_, measure)| measure.count < result.games);
    let gaps = listing(gaps.map(|(name, m)| format!("{name} ({})", counted(m.count, "game"))), 8);
    if !gaps.is_empty() {
        page.aside(format!("Only some games report {gaps}."));
    }
    let tables = by_kind(result);
    if !tables.is_empty() {
        page.heading("Each kind, per game");
        tables.into_iter().for_each(|table| page.grid(table));
    }
}

fn summary(measures: &[(&String, &MeasureFigures)]) -> Grid {
    let rows = measures.iter().map(|(name, measure)| {
        let mean = Estimate::of_measure(measure);
        let digits = Digits::fitting(Unit::Plain, mean);
        let means = [mean.map(|mean| digits.value(mean.value)), mean.map(|m| digits.interval(m))];
        let spread = [measure.min, measure.p10, measure.median, measure.p90, measure.max];
        let figures = means.into_iter().chain(spread.map(|value| value.map(plain)));
        let figures = figures.map(|figure| figure.unwrap_or(UNKNOWN.into()));
        Row::new([name.to_string()].into_iter().chain(figures))
    });
    Grid::new("")
        .with(Role::Figure, ["mean"])
        .with(Role::Detail, ["95% interval"])
        .with(Role::Figure, ["min", "p10", "median", "p90", "max"])
        .with_rows(rows)
}

/// The measures named `KIND.what`, in one table for all the kinds that measure the same things.
fn by_kind(result: &Simulation) -> Vec<Grid> {
    let mut kinds = IndexMap::<_, IndexMap<_, _>>::new();
    for (name, measure) in &result.measures {
        if let Some((kind, what)) = name.split_once('.') {
            kinds.entry(kind).or_default().insert(what, Estimate::of_measure(measure));
        }
    }
    let mut tables = IndexMap::<Vec<_>, Vec<_>>::new();
    for (kind, means) in kinds {
        let (columns, means): (Vec<_>, Vec<_>) = means.into_iter().unzip();
        tables.entry(columns).or_default().push((kind, means));
    }
    tables.iter().map(|(columns, kinds)| pivot(columns, kinds)).collect()
}

fn pivot(columns: &[&str], kinds: &[(&str, Vec<Option<Estimate>>)]) -> Grid {
    let mut grid = Grid::new("").with_rows(kinds.iter().map(|(k, _)| Row::new([capitalised(k)])));
    for (column, &title) in columns.iter().enumerate() {
        let means = || kinds.iter().map(|(_, means)| means[column]);
        let digits = Digits::fitting(Unit::Plain, means().flatten());
        for (row, mean) in grid.rows.iter_mut().zip(means()) {
            row.cells.push(mean.map_or(UNKNOWN.into(), |mean| digits.value(mean.value)));
            let margin = mean.and_then(Estimate::margin);
            row.cells.push(margin.map(|margin| digits.margin(margin)).unwrap_or_default());
        }
        grid = grid.with(Role::Figure, [title]).with(Role::Detail, [""]);
    }
    grid
}
