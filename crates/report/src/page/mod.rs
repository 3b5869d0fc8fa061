//! What each report says, as blocks that `text` and `html` then draw.

mod chart;
mod comparison;
mod distribution;
mod duel;
mod grid;
mod impact;
mod measures;
mod outcomes;
mod simulation;
mod solution;
mod sweep;
mod sweep_charts;
mod tuning;

use astragal_results::Document;

pub use self::{chart::*, distribution::Distribution, grid::*, outcomes::beside_baseline};
use crate::{Context, command};

/// Where a page is read. A browser has room for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Terminal,
    Browser,
}

/// A report, not yet drawn. All its text is raw: whoever draws it makes it safe.
pub struct Page {
    /// The game, as the user named it.
    pub game: String,
    /// What was done to it, such as `Simulation`.
    pub kind: &'static str,
    /// The size of the work, its seed and the like.
    pub facts: Vec<String>,
    pub blocks: Vec<Block>,
    /// The heading over the rule file.
    pub rules_title: &'static str,
    medium: Medium,
    /// The words that name the game in a command.
    words: Vec<String>,
}

pub enum Block {
    /// Starts a section.
    Heading(String),
    /// A reason to doubt the figures, or something to act on.
    Warning(String),
    /// The answer, in words.
    Verdict(String),
    Paragraph(String),
    /// How to read what is above.
    Aside(String),
    Command(String),
    Grid(Grid),
    Histogram(Distribution),
    /// For browsers only, like the rest below.
    Lines(Lines),
    HeatMap(HeatMap),
    /// Small charts, side by side.
    Cards(Vec<Card>),
    /// Detail that the reader can put away.
    Folded {
        title: String,
        open: bool,
        blocks: Vec<Block>,
    },
}

pub struct Card {
    pub title: String,
    pub blocks: Vec<Block>,
}

impl Page {
    pub fn of(document: &Document, medium: Medium, context: &Context) -> Self {
        let words = context.game.clone();
        let mut page = Self {
            game: String::new(),
            kind: "",
            facts: vec![],
            blocks: vec![],
            rules_title: "The rules",
            medium,
            words,
        };
        match document {
            Document::Simulation(result) => simulation::write(&mut page, result),
            Document::Comparison(result) => comparison::write(&mut page, result),
            Document::Sweep(result) => sweep::write(&mut page, result),
            Document::Impact(result) => impact::write(&mut page, result),
            Document::Tuning(result) => tuning::write(&mut page, result),
            Document::Solution(result) => solution::write(&mut page, result),
            Document::Duel(result) => duel::write(&mut page, result),
        }
        if let Some(line) = command::repeat(document, &context.game) {
            page.heading("Repeat this run");
            page.add(Block::Command(line));
        }
        page
    }

    /// Such as `Simulation of rotla`.
    pub fn name(&self) -> String {
        format!("{} {} {}", self.kind, if self.kind == "Duel" { "in" } else { "of" }, self.game)
    }

    /// The changes that the command line made to the game's rules.
    pub fn changes(&self) -> Vec<&str> {
        self.words.windows(2).filter(|pair| pair[0] == "--set").map(|pair| &*pair[1]).collect()
    }

    /// Names the page. `game` stands in if the user's own name for it is not known.
    fn title(&mut self, kind: &'static str, game: &str, facts: impl IntoIterator<Item = String>) {
        self.game = self.words.first().map_or(game, String::as_str).into();
        self.kind = kind;
        self.facts = facts.into_iter().collect();
    }

    fn in_browser(&self) -> bool {
        self.medium == Medium::Browser
    }

    fn add(&mut self, block: Block) {
        self.blocks.push(block);
    }

    fn heading(&mut self, text: impl Into<String>) {
        self.add(Block::Heading(text.into()));
    }

    fn warning(&mut self, text: impl Into<String>) {
        self.add(Block::Warning(text.into()));
    }

    fn verdict(&mut self, text: impl Into<String>) {
        self.add(Block::Verdict(text.into()));
    }

    fn paragraph(&mut self, text: impl Into<String>) {
        self.add(Block::Paragraph(text.into()));
    }

    fn aside(&mut self, text: impl Into<String>) {
        self.add(Block::Aside(text.into()));
    }

    /// Folds away whatever `write` adds.
    fn fold(&mut self, title: impl Into<String>, open: bool, write: impl FnOnce(&mut Self)) {
        let start = self.blocks.len();
        write(self);
        let blocks = self.blocks.split_off(start);
        if !blocks.is_empty() {
            self.add(Block::Folded { title: title.into(), open, blocks });
        }
    }

    fn cards(&mut self, cards: impl IntoIterator<Item = Card>) {
        let cards = Vec::from_iter(cards);
        if !cards.is_empty() {
            self.add(Block::Cards(cards));
        }
    }

    /// Adds `grid`, unless it is empty.
    fn grid(&mut self, grid: Grid) {
        if !grid.rows.is_empty() {
            self.add(Block::Grid(grid));
        }
    }
}

/// `a, b and c`, or `a, b and 7 more` if there are more than `most`.
fn listing(items: impl IntoIterator<Item: Into<String>>, most: usize) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    if items.len() > most + 1 {
        let rest = items.split_off(most).len();
        items.push(format!("{rest} more"));
    }
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
