use astragal_results::{Choice, HoldMap, Position, Solution};

use super::{Axis, Block, Grid, HeatMap, Page, Role, Row, Span, Tile, round_step};
use crate::figures::{Digits, Estimate, UNKNOWN, Unit, counted};

const CHANCE: Digits = Digits::percent(2);

pub fn write(page: &mut Page, result: &Solution) {
    let play = match &result.against {
        Some(strategy) => format!("the best reply to {strategy}"),
        None => "perfect play".into(),
    };
    page.title("Solution", &result.game, [format!("goal {}", result.hold_map.goal), play]);
    page.verdict(verdict(result));
    let chances = [("first player", result.first_wins), ("second player", 1.0 - result.first_wins)];
    page.grid(bars(chances, CHANCE));
    page.paragraph(head_start(result));
    if let Some(position) = &result.position {
        advise(page, position);
    }
    page.heading("When to hold");
    if page.in_browser() {
        page.paragraph(
            "For each pair of banks, the shade gives the turn's points at which to hold.",
        );
        page.add(Block::HeatMap(hold_map(&result.hold_map)));
    }
    page.paragraph(
        "Find your bank on the table's left and your opponent's along its top. Hold once the turn \
         is worth that many points. At a dot, keep rolling for the goal.",
    );
    page.grid(hold_table(&result.hold_map));
    page.aside(
        "These are the fewest points at which to hold. With more, it is sometimes right to roll \
         again: --policy FILE.csv saves the whole strategy.",
    );
}

fn verdict(result: &Solution) -> String {
    let lead = result.first_wins - 0.5;
    let (best, edge) = (CHANCE.value(0.5 + lead.abs()), CHANCE.value(lead.abs()));
    let edge = edge.trim_end_matches('%');
    let favourite = match (&result.against, lead > 0.0) {
        _ if lead.abs() < 1e-9 => {
            return "The game is fair: each player wins half the time.".into();
        }
        (None, true) => "The first player".into(),
        (None, false) => "The second player".into(),
        (Some(_), true) => "The best reply, going first,".into(),
        (Some(strategy), false) => format!("{strategy}, going second,"),
    };
    format!(
        "{favourite} is favoured, and wins {best} of games: {edge} percentage points above even."
    )
}

fn head_start(result: &Solution) -> String {
    match &result.head_start {
        Some(start) if start.points > 0 => format!(
            "A head start of {} for the {} player comes nearest to a fair game: the first player \
             then wins {}.",
            counted(start.points, "point"),
            start.player,
            CHANCE.value(start.first_wins)
        ),
        _ => "No head start would make the game fairer.".into(),
    }
}

fn advise(page: &mut Page, at: &Position) {
    page.heading(format!("With {} banked against {}, and {} this turn", at.me, at.them, at.turn));
    // Close choices need more digits to be told apart.
    let mut precise = (2..=7).map(Digits::percent);
    let digits = precise.find(|digits| digits.value(at.roll) != digits.value(at.hold));
    page.verdict(match (digits, at.best) {
        (None, _) => "Roll or hold: the chance of winning is the same.",
        (_, Choice::Roll) => "Roll: it gives the better chance of winning.",
        (_, Choice::Hold) => "Hold: it gives the better chance of winning.",
    });
    page.grid(bars([("roll", at.roll), ("hold", at.hold)], digits.unwrap_or(CHANCE)));
}

fn bars(chances: [(&str, f64); 2], digits: Digits) -> Grid {
    let rows = chances.map(|(label, chance)| Row {
        bar: Some(Estimate::exact(chance)),
        ..Row::new([label.into(), digits.value(chance)])
    });
    Grid::new("").with_bars(Span::RATES, 0.0).with(Role::Figure, [""]).with_rows(rows)
}

fn hold_map(map: &HoldMap) -> HeatMap {
    let size = map.banks.len();
    let mut tiles = Vec::new();
    for (mine, row) in map.hold_at.iter().enumerate().take(size) {
        for (column, points) in row.iter().enumerate().take(size) {
            tiles.extend(points.map(|points| Tile {
                row: size - 1 - mine,
                column,
                value: points.into(),
                text: points.to_string(),
                tip: format!("{} against {}: hold at {points}", map.banks[mine], map.banks[column]),
            }));
        }
    }
    let banks = || map.banks.iter().map(u32::to_string);
    HeatMap {
        title: "The turn's points at which to hold".into(),
        rows: Axis { title: "your bank".into(), labels: banks().rev().collect() },
        columns: Axis { title: "your opponent's bank".into(), labels: banks().collect() },
        span: Span::of(tiles.iter().map(|tile| tile.value)),
        tiles,
        unit: Unit::Plain,
        blank: "roll for the goal",
    }
}

/// The map at about ten round banks each way.
fn hold_table(map: &HoldMap) -> Grid {
    let stride = round_step((map.banks.len() as f64 / 12.0).max(1.0)) as usize;
    let banks = || map.banks.iter().enumerate().step_by(stride);
    let rows = banks().map(|(mine, bank)| {
        let cells = banks().map(|(theirs, _)| {
            match map.hold_at.get(mine).and_then(|row| row.get(theirs)) {
                Some(Some(points)) => points.to_string(),
                Some(None) => "·".into(),
                None => UNKNOWN.into(),
            }
        });
        Row::new([bank.to_string()].into_iter().chain(cells))
    });
    let titles = banks().map(|(_, bank)| bank.to_string());
    Grid::new("you \\ them").with(Role::Figure, titles).with_rows(rows)
}
