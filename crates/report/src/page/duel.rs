use std::collections::HashMap;

use astragal_results::{Duel, Standing};

use super::{Axis, Block, Grid, HeatMap, Page, Role, Row, Span, Tile, listing};
use crate::figures::{Digits, Estimate, UNKNOWN, Unit};

const MEAN: Digits = Digits::percent(2);
const PAIR: Digits = Digits::percent(1);

/// How many strategies the terminal's matrix holds, and how many the browser's.
const MOST_IN_MATRIX: usize = 8;
const MOST_IN_MAP: usize = 50;

/// The chance that the first of two strategies wins.
type Chances<'a> = HashMap<(&'a str, &'a str), f64>;

pub fn write(page: &mut Page, result: &Duel) {
    let count = result.ranking.len();
    let size = format!("{count} {}", if count == 1 { "strategy" } else { "strategies" });
    page.title("Duel", &result.game, [size, "exact chances".into()]);
    page.verdict(verdict(&result.ranking));
    for rejected in &result.rejected {
        page.warning(format!("{} was left out: {}", rejected.strategy, rejected.error));
    }
    if count > 1 {
        page.heading("Ranking");
        page.grid(ranking(&result.ranking));
        page.aside("The mean chance against the others, over both seats. Bars start at 50%.");
    }
    if count > 0 {
        head_to_head(page, result);
    }
}

fn head_to_head(page: &mut Page, result: &Duel) {
    page.heading("Head to head");
    let most = if page.in_browser() { MOST_IN_MAP } else { MOST_IN_MATRIX };
    let best = &result.ranking[..result.ranking.len().min(most)];
    let pairs = result.pairs.iter();
    let chances = pairs.map(|pair| ((&*pair.first, &*pair.second), pair.first_wins)).collect();
    page.add(match page.in_browser() {
        true => Block::HeatMap(map(best, &chances)),
        false => Block::Grid(matrix(best, &chances)),
    });
    page.aside("The percent of games that the row wins when it goes first against the column.");
    if best.len() < result.ranking.len() {
        page.aside(format!("These are the best {most}. CSV and JSON have every pair."));
    }
}

fn verdict(ranking: &[Standing]) -> String {
    let Some(best) = ranking.first() else { return "No strategy could take part.".into() };
    let leaders: Vec<_> = ranking.iter().take_while(|s| best.mean - s.mean < 1e-9).collect();
    let names = listing(leaders.iter().map(|standing| &standing.strategy), 4);
    let share = MEAN.value(best.mean);
    match (leaders.len(), ranking.len()) {
        (_, 1) => format!("{names} has only itself to play."),
        (1, _) => format!("{names} does best: it wins {share} of its games against the others."),
        _ => format!("{names} tie for first place: each wins {share} of its games."),
    }
}

fn ranked(index: usize, standing: &Standing, of: usize) -> String {
    format!("{:>width$}. {}", index + 1, standing.strategy, width = of.to_string().len())
}

fn ranking(ranking: &[Standing]) -> Grid {
    let span = Span::of(ranking.iter().map(|standing| standing.mean).chain([0.5]));
    let rows = ranking.iter().enumerate().map(|(index, standing)| Row {
        bar: Some(Estimate::exact(standing.mean)),
        ..Row::new([ranked(index, standing, ranking.len()), MEAN.value(standing.mean)])
    });
    Grid::new("").with_bars(span, 0.5).with(Role::Figure, [""]).with_rows(rows)
}

fn matrix(best: &[Standing], chances: &Chances) -> Grid {
    let rows = best.iter().enumerate().map(|(index, first)| {
        let cells = best.iter().map(|second| {
            let chance = chances.get(&(&*first.strategy, &*second.strategy));
            chance.map_or(UNKNOWN.into(), |chance| PAIR.value(*chance).replace('%', ""))
        });
        Row::new([ranked(index, first, best.len())].into_iter().chain(cells))
    });
    let titles = (1..=best.len()).map(|rank| format!("{rank}."));
    Grid::new("first \\ second").with(Role::Figure, titles).with_rows(rows)
}

fn map(best: &[Standing], chances: &Chances) -> HeatMap {
    let digits = if best.len() <= 20 { PAIR } else { Digits::percent(0) };
    let mut tiles = Vec::new();
    for (row, Standing { strategy: first, .. }) in best.iter().enumerate() {
        for (column, Standing { strategy: second, .. }) in best.iter().enumerate() {
            tiles.extend(chances.get(&(first, second)).map(|&value| Tile {
                row,
                column,
                value,
                text: digits.value(value).replace('%', ""),
                tip: format!("{first}, going first, beats {second} in {}", MEAN.value(value)),
            }));
        }
    }
    let axis = |title: &str| Axis {
        title: title.into(),
        labels: best.iter().map(|standing| standing.strategy.clone()).collect(),
    };
    HeatMap {
        title: "The first player's chance of winning".into(),
        rows: axis("goes first"),
        columns: axis("goes second"),
        span: Span::of(tiles.iter().map(|tile| tile.value)),
        tiles,
        unit: Unit::Rate,
        blank: "not known",
    }
}
