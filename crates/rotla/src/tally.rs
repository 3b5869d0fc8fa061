//! A game's measures.

use astragal_core::Measures;

use crate::RotlaRules;
use crate::table::Table;

/// What one kind of adventurer or creature has done.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Record {
    pub(crate) fallen: u32,
    pub(crate) treasures: u32,
    /// Adventurers' kills, or creatures' hits.
    pub(crate) wins: i64,
}

/// The running counts of a game.
#[derive(Clone, Debug)]
pub(crate) struct Tally<const N: usize> {
    pub(crate) turns: u32,
    pub(crate) treasures_found: u32,
    pub(crate) creatures_defeated: u32,
    pub(crate) adventurers_fallen: u32,
    pub(crate) kinds: Table<Record, N>,
}

impl<const N: usize> Tally<N> {
    pub(crate) fn new(rules: &RotlaRules) -> Self {
        let kinds = Table::blank(rules.adventurers.len() + rules.creatures.len());
        Self { turns: 0, treasures_found: 0, creatures_defeated: 0, adventurers_fallen: 0, kinds }
    }

    pub(crate) fn clear(&mut self) {
        (self.turns, self.treasures_found) = (0, 0);
        (self.creatures_defeated, self.adventurers_fallen) = (0, 0);
        self.kinds.all_mut().fill(Record::default());
    }

    pub(crate) fn report(&self, rules: &RotlaRules, measures: &mut Measures) {
        let mut slots = measures.iter_mut();
        let mut put = |counts: &[i64]| {
            counts.iter().zip(&mut slots).for_each(|(&count, slot)| *slot = Some(count as f64));
        };
        put(&[self.turns, self.treasures_found, self.creatures_defeated].map(i64::from));
        let mut records = self.kinds.all().iter();
        for (kind, record) in rules.adventurers.values().zip(&mut records) {
            put(&[(kind.count - record.fallen).into(), record.wins, record.treasures.into()]);
        }
        for (kind, record) in rules.creatures.values().zip(records) {
            put(&[(kind.count - record.fallen).into(), record.wins]);
        }
    }
}

/// The names of the measures, in the order in which [`Tally::report`] gives them.
pub(crate) fn measure_names(rules: &RotlaRules) -> Vec<String> {
    let mut names = ["turns", "treasures_found", "creatures_defeated"].map(String::from).to_vec();
    for kind in rules.adventurers.keys() {
        names.extend(["survivors", "kills", "treasures"].map(|what| format!("{kind}.{what}")));
    }
    for kind in rules.creatures.keys() {
        names.extend(["survivors", "hits"].map(|what| format!("{kind}.{what}")));
    }
    names
}
