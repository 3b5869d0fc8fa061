//! Tables for people. One of their columns may hold bars, which makes them charts.

use super::Span;
use crate::figures::Estimate;

pub struct Grid {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// How many leading columns say what a row is about.
    pub keys: usize,
    pub bars: Option<Bars>,
}

pub struct Column {
    pub title: String,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Words, set to the left.
    Label,
    /// A figure, set to the right.
    Figure,
    /// A figure that matters less, such as an interval.
    Detail,
    /// The margin of error of the figure before it.
    Margin,
}

/// Where a grid's bars go, and their scale.
#[derive(Clone, Copy)]
pub struct Bars {
    /// The column that they stand before.
    pub column: usize,
    pub span: Span,
    /// The value from which they grow.
    pub origin: f64,
}

#[derive(Default)]
pub struct Row {
    /// The title of the group that starts here. An empty one leaves only a gap.
    pub group: Option<String>,
    pub cells: Vec<String>,
    pub bar: Option<Estimate>,
    /// Whether it is there for comparison, or may mean nothing.
    pub faint: bool,
    /// The outcome that it is about, with a game that ended so.
    pub outcome: Option<(String, Option<u64>)>,
}

impl Grid {
    /// A grid whose first column names the rows.
    pub fn new(title: impl Into<String>) -> Self {
        Self { columns: vec![], rows: vec![], keys: 1, bars: None }.with(Role::Label, [title])
    }

    /// Adds a column for each of `titles`.
    pub fn with(mut self, role: Role, titles: impl IntoIterator<Item: Into<String>>) -> Self {
        self.columns.extend(titles.into_iter().map(|title| Column { title: title.into(), role }));
        self
    }

    /// Puts bars after the columns so far.
    pub fn with_bars(mut self, span: Span, origin: f64) -> Self {
        self.bars = Some(Bars { column: self.columns.len(), span, origin });
        self
    }

    pub fn with_rows(mut self, rows: impl IntoIterator<Item = Row>) -> Self {
        self.rows.extend(rows);
        self
    }

    /// Adds `rows` under a title, if there are any.
    pub fn with_group(mut self, title: &str, rows: impl IntoIterator<Item = Row>) -> Self {
        let start = self.rows.len();
        self.rows.extend(rows);
        if let Some(first) = self.rows.get_mut(start) {
            first.group = Some(title.into());
        }
        self
    }
}

impl Row {
    pub fn new(cells: impl IntoIterator<Item = String>) -> Self {
        Self { cells: cells.into_iter().collect(), ..Self::default() }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}
