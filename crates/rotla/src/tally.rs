//! A game's measures.

use astragal_core::Measures;

use crate::RotlaRules;

/// What one kind of adventurer has done.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AdventurerTally {
    pub(crate) survivors: u32,
    pub(crate) kills: u32,
    pub(crate) treasures: u32,
}

/// What one kind of creature has done.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CreatureTally {
    pub(crate) survivors: u32,
    pub(crate) hits: u64,
}

/// The running counts of a game.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) turns: u32,
    pub(crate) treasures_found: u32,
    pub(crate) creatures_defeated: u32,
    pub(crate) adventurers_fallen: u32,
    pub(crate) adventurers: Vec<AdventurerTally>,
    pub(crate) creatures: Vec<CreatureTally>,
}

impl Tally {
    /// The names of the measures, in the order in which [`report`](Self::report) gives them.
    pub(crate) fn names(rules: &RotlaRules) -> Vec<String> {
        let mut names =
            ["turns", "treasures_found", "creatures_defeated"].map(String::from).to_vec();
        for kind in rules.adventurers.keys() {
            names.extend(["survivors", "kills", "treasures"].map(|what| format!("{kind}.{what}")));
        }
        for kind in rules.creatures.keys() {
            names.extend(["survivors", "hits"].map(|what| format!("{kind}.{what}")));
        }
        names
    }

    pub(crate) fn reset(&mut self, rules: &RotlaRules) {
        (self.turns, self.treasures_found) = (0, 0);
        (self.creatures_defeated, self.adventurers_fallen) = (0, 0);
        self.adventurers.clear();
        self.adventurers.extend((rules.adventurers.values()).map(|kind| AdventurerTally {
            survivors: kind.count,
            kills: 0,
            treasures: 0,
        }));
        self.creatures.clear();
        self.creatures.extend(
            rules.creatures.values().map(|kind| CreatureTally { survivors: kind.count, hits: 0 }),
        );
    }

    pub(crate) fn report(&self, measures: &mut Measures) {
        let mut slots = measures.iter_mut();
        let mut put = |value: f64| slots.next().map(|slot| *slot = Some(value));
        for count in [self.turns, self.treasures_found, self.creatures_defeated] {
            put(count.into());
        }
        for kind in &self.adventurers {
            for count in [kind.survivors, kind.kills, kind.treasures] {
                put(count.into());
            }
        }
        for kind in &self.creatures {
            put(kind.survivors.into());
            put(kind.hits as f64);
        }
    }
}
