//! Checked rules, worked into the tables that games are played from.

use astragal_core::text::{capitalised, printable};

use crate::celebrate::celebrated;
use crate::dungeon::Dungeon;
use crate::luck::Threshold;
use crate::set::Set;
use crate::state::Adventurer;
use crate::{Combat, Moves, Name, Odds, RotlaRules, Search, Side, TreasureGoal, Who};

/// Everything that is the same in all games under one set of rules.
pub(crate) struct Setup {
    pub(crate) rules: RotlaRules,
    pub(crate) dungeon: Dungeon,
    pub(crate) odds: Odds,
    /// By kind of adventurer.
    pub(crate) strategies: Vec<Strategies>,
    /// The adventurers as they set out.
    pub(crate) party: Vec<Adventurer>,
    pub(crate) adventurers: Roll,
    pub(crate) creatures: Roll,
    /// The creatures that move even when nobody is near.
    pub(crate) roamers: Set,
    /// By kind of treasure.
    pub(crate) treasure_names: Vec<Name>,
    /// By kind of treasure.
    pub(crate) teleports: Vec<Threshold>,
    /// How many found treasures end the game.
    pub(crate) goal: u32,
}

/// The algorithms that an adventurer is given when it is made.
pub(crate) struct Strategies {
    pub(crate) combat: Box<dyn Combat>,
    pub(crate) search: Box<dyn Search>,
}

/// Everyone on one side, in their order.
pub(crate) struct Roll {
    pub(crate) who: Vec<Who>,
    /// The place of each one's kind in the rules.
    pub(crate) kinds: Vec<usize>,
    pub(crate) everyone: Set,
}

impl Roll {
    fn new<'a>(side: Side, counts: impl Iterator<Item = (&'a String, u32)>) -> Self {
        let (mut who, mut kinds) = (Vec::new(), Vec::new());
        for (place, (name, count)) in counts.enumerate() {
            let kind = printed(name);
            for number in 1..=count {
                let name =
                    if count == 1 { kind.clone() } else { format!("{kind} {number}").into() };
                who.push(Who { side, index: who.len(), kind: kind.clone(), name });
                kinds.push(place);
            }
        }
        Self { everyone: Set::new(who.len(), 0..who.len()), who, kinds }
    }

    pub(crate) fn len(&self) -> usize {
        self.who.len()
    }
}

impl Setup {
    pub(crate) fn new(rules: RotlaRules) -> Self {
        let adventurers = rules.adventurers.iter().map(|(name, kind)| (name, kind.count));
        let adventurers = Roll::new(Side::Adventurer, adventurers);
        let creatures = rules.creatures.iter().map(|(name, kind)| (name, kind.count));
        let creatures = Roll::new(Side::Creature, creatures);
        let roams = |&creature: &usize| {
            !matches!(rules.creatures[creatures.kinds[creature]].moves, Moves::Seek | Moves::Guard)
        };
        let strategies = rules.adventurers.values().map(|kind| Strategies {
            combat: celebrated(rules.combat[&kind.combat]),
            search: Box::new(rules.search[&kind.search]),
        });
        let teleports = rules.treasures.values().map(|kind| kind.teleport.unwrap_or_default());
        let mut setup = Self {
            dungeon: Dungeon::new(rules.dungeon),
            odds: Odds::new(rules.dice),
            strategies: strategies.collect(),
            party: Vec::new(),
            roamers: Set::new(creatures.len(), (0..creatures.len()).filter(roams)),
            treasure_names: rules.treasures.keys().map(|name| printed(name)).collect(),
            teleports: teleports.map(|chance| Threshold::new(chance.get())).collect(),
            goal: match rules.treasures_to_win {
                // Where none are dealt, one is never found.
                TreasureGoal::All(_) => rules.treasures_dealt().max(1),
                TreasureGoal::Count(count) => count,
            },
            adventurers,
            creatures,
            rules,
        };
        setup.muster();
        setup
    }

    /// Makes the party anew, from the strategies as they now are.
    pub(crate) fn muster(&mut self) {
        let party = self.adventurers.kinds.iter().map(|&kind| {
            let best_chance = self.strategies[kind].search.best_chance(&self.odds);
            Adventurer::new(kind, &self.rules.adventurers[kind], Threshold::new(best_chance))
        });
        self.party = party.collect();
    }
}

impl RotlaRules {
    pub(crate) fn treasures_dealt(&self) -> u32 {
        self.treasures.values().map(|kind| kind.count).sum()
    }
}

fn printed(name: &str) -> Name {
    printable(&capitalised(name)).into()
}
