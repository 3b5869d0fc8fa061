//! Checked rules, worked into the tables that games are played from.
//!
//! Adventurers and creatures are all *actors*, numbered in their order of play. Their kinds are
//! numbered likewise, the adventurers' first.

use std::iter::repeat_n;
use std::ops::Range;

use astragal_core::text::{capitalised, printable};

use crate::celebrate::{Celebrated, celebrated};
use crate::dungeon::{Dungeon, Gait};
use crate::luck::Draw;
use crate::mover::Mover;
use crate::order::Order;
use crate::set::{BLOCK, Set};
use crate::signs::Signs;
use crate::state::Fighter;
use crate::table::SMALL;
use crate::{
    Combat, CombatStyle, Moves, Name, Odds, RotlaRules, Search, SearchStyle, Side, TreasureGoal,
    Who,
};

/// Everything that is the same in all games under one set of rules.
pub(crate) struct Setup {
    pub(crate) rules: RotlaRules,
    pub(crate) dungeon: Dungeon,
    pub(crate) odds: Odds,
    /// By kind of adventurer.
    pub(crate) strategies: Vec<Strategies>,
    pub(crate) actors: Vec<Actor>,
    /// How many of the actors are adventurers.
    pub(crate) party: usize,
    /// The actors on each [`Side`].
    pub(crate) sides: [Set; 2],
    /// The seekers and guards, which are out of the order of play until an adventurer is near.
    pub(crate) watchers: Set,
    pub(crate) start: Start,
    /// By kind of treasure.
    pub(crate) treasure_names: Vec<Name>,
    /// By kind of treasure.
    pub(crate) teleports: Vec<Draw>,
    /// How many found treasures end the game.
    pub(crate) goal: u32,
}

/// The algorithms that an adventurer is given when it is made.
pub(crate) struct Strategies {
    pub(crate) combat: Algorithm<Celebrated<CombatStyle>, dyn Combat>,
    pub(crate) search: Algorithm<SearchStyle, dyn Search>,
}

/// A strategy. Both arms meet the same interface, and the first can be called directly.
pub(crate) enum Algorithm<Style, Custom: ?Sized> {
    Style(Style),
    Custom(Box<Custom>),
}

impl Strategies {
    pub(crate) fn search(&self) -> &dyn Search {
        match &self.search {
            Algorithm::Style(style) => style,
            Algorithm::Custom(custom) => &**custom,
        }
    }
}

/// One adventurer or creature.
pub(crate) struct Actor {
    pub(crate) who: Who,
    pub(crate) kind: usize,
    /// Its places in the [`Order`].
    pub(crate) slots: Range<usize>,
    /// How it moves, if it is a creature.
    pub(crate) moves: Option<Moves>,
}

/// How every game starts, to be copied.
pub(crate) struct Start {
    pub(crate) movers: Vec<Mover>,
    pub(crate) fighters: Vec<Fighter>,
    pub(crate) living: Set,
    pub(crate) order: Order,
}

impl Setup {
    pub(crate) fn new(rules: RotlaRules) -> Self {
        let actors = cast(&rules);
        let those = |test: &dyn Fn(&Actor) -> bool| {
            Set::new(actors.len(), (0..actors.len()).filter(|&actor| test(&actors[actor])))
        };
        let strategies = rules.adventurers.values().map(|kind| Strategies {
            combat: Algorithm::Style(celebrated(rules.combat[&kind.combat])),
            search: Algorithm::Style(rules.search[&kind.search]),
        });
        let (strategies, odds): (Vec<_>, _) = (strategies.collect(), Odds::new(rules.dice));
        let teleports = rules.treasures.values().map(|kind| kind.teleport.unwrap_or_default());
        Self {
            dungeon: Dungeon::new(rules.dungeon),
            start: Start::new(&rules, &actors, &strategies, &odds),
            party: actors.iter().filter(|actor| actor.who.side == Side::Adventurer).count(),
            sides: [Side::Adventurer, Side::Creature]
                .map(|side| those(&|one| one.who.side == side)),
            watchers: those(&Actor::watches),
            treasure_names: rules.treasures.keys().map(|name| printed(name)).collect(),
            teleports: teleports.map(|chance| Draw::bound(chance.get())).collect(),
            goal: match rules.treasures_to_win {
                // Where none are dealt, one is never found.
                TreasureGoal::All(_) => rules.treasures_dealt().max(1),
                TreasureGoal::Count(count) => count,
            },
            odds,
            strategies,
            actors,
            rules,
        }
    }

    /// The most times that a treasure can be put in a room: dealt, or dropped.
    pub(crate) fn most_puts(&self) -> usize {
        let dropped = self.party * self.rules.treasures.len();
        self.rules.treasures_dealt() as usize + if self.rules.drop_treasure { dropped } else { 0 }
    }

    /// Whether its games fit in [`SMALL`] tables.
    pub(crate) fn is_small(&self) -> bool {
        let rules = &self.rules;
        let kinds = rules.adventurers.len() + rules.creatures.len();
        self.start.order.len().max(rules.treasures.len()) <= BLOCK
            && (self.dungeon.rooms() as usize).max(self.most_puts()).max(kinds) < SMALL
    }

    /// Makes the party anew, from the strategies as they now are.
    pub(crate) fn muster(&mut self) {
        self.start = Start::new(&self.rules, &self.actors, &self.strategies, &self.odds);
    }
}

impl Actor {
    #[inline]
    pub(crate) fn watches(&self) -> bool {
        matches!(self.moves, Some(Moves::Seek | Moves::Guard))
    }
}

/// All the actors, in their order.
fn cast(rules: &RotlaRules) -> Vec<Actor> {
    let adventurers = (rules.adventurers.iter())
        .map(|(name, kind)| (Side::Adventurer, name, kind.count, kind.actions as usize, None));
    let creatures = (rules.creatures.iter())
        .map(|(name, kind)| (Side::Creature, name, kind.count, 1, Some(kind.moves)));
    let (mut actors, mut counted, mut slot) = (Vec::new(), [0, 0], 0);
    for (kind, (side, name, count, actions, moves)) in adventurers.chain(creatures).enumerate() {
        let title = printed(name);
        for number in 1..=count {
            let name = if count == 1 { title.clone() } else { format!("{title} {number}").into() };
            let who = Who { side, index: counted[side as usize], kind: title.clone(), name };
            actors.push(Actor { who, kind, slots: slot..slot + actions, moves });
            counted[side as usize] += 1;
            slot += actions;
        }
    }
    actors
}

impl Start {
    fn new(rules: &RotlaRules, actors: &[Actor], strategies: &[Strategies], odds: &Odds) -> Self {
        let mover = |actor: &Actor| match actor.moves {
            None => {
                Mover::adventurer(Draw::bound(strategies[actor.kind].search().best_chance(odds)))
            }
            Some(Moves::Orbit) => Mover::creature(Gait::Clockwise),
            Some(Moves::Blink) => Mover::creature(Gait::Leap),
            Some(Moves::Wander) => Mover::creature(Gait::Walk),
            // It is in the order of play only when it has something to do.
            Some(Moves::Seek | Moves::Guard) => {
                Mover { heeds: Signs::ROOM, ..Mover::creature(Gait::Walk) }
            }
        };
        let fighter = |actor: &Actor| match actor.kind.checked_sub(rules.adventurers.len()) {
            None => Fighter::new(actor, rules.adventurers[actor.kind].health, 0, 0),
            Some(place) => {
                let kind = rules.creatures[place];
                Fighter::new(actor, kind.health, kind.bonus, kind.damage)
            }
        };
        let actions = (actors.iter().enumerate())
            .flat_map(|(number, actor)| repeat_n((number, !actor.watches()), actor.slots.len()));
        Self {
            movers: actors.iter().map(mover).collect(),
            fighters: actors.iter().map(fighter).collect(),
            living: Set::new(actors.len(), 0..actors.len()),
            order: Order::new(&actions.collect::<Vec<_>>()),
        }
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
