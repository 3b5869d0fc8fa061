//! Everything that changes during a game, laid out so that a quiet action reads one [`Cell`].

use std::ops::{Index, IndexMut};

use crate::AdventurerKind;
use crate::dungeon::{Dungeon, Gait, RoomId};
use crate::hoard::{Hoard, Kinds, Pile};
use crate::luck::Threshold;
use crate::set::{Block, Set};
use crate::setup::Setup;
use crate::tally::Tally;

/// One adventurer, with the effects of held treasures added up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Adventurer {
    pub(crate) room: RoomId,
    pub(crate) kind: u16,
    pub(crate) actions: u32,
    /// At least the kinds of treasure that they may take.
    pub(crate) wants: Kinds,
    pub(crate) teleport: Threshold,
    /// A search with a draw past this cannot succeed.
    pub(crate) best_search: Threshold,
    pub(crate) health: i64,
    pub(crate) damage: i64,
    pub(crate) bonus: i64,
    pub(crate) creature_bonus: i64,
}

impl Adventurer {
    pub(crate) fn new(kind: usize, rules: &AdventurerKind, best_search: Threshold) -> Self {
        Self {
            room: RoomId::OUTSIDE,
            kind: kind as u16,
            actions: rules.actions,
            wants: Kinds::ALL,
            teleport: Threshold::default(),
            best_search,
            health: rules.health.into(),
            damage: 0,
            bonus: 0,
            creature_bonus: 0,
        }
    }

    pub(crate) fn health_left(&self) -> i64 {
        self.health - self.damage
    }
}

/// One creature.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Creature {
    pub(crate) room: RoomId,
    pub(crate) habit: Habit,
    pub(crate) health: u32,
}

/// How one creature moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Habit {
    Roam(Gait),
    Seek,
    Guard,
}

/// What is in one room.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    /// How many creatures are here.
    pub(crate) creatures: u16,
    /// How many creatures that do not roam are here or in a room beside this one.
    pub(crate) watchers: u16,
    /// The last turn whose actions left a living adventurer here. Nobody has to clear it.
    pub(crate) visited: u32,
    pub(crate) pile: Pile,
}

/// A [`Cell`] for every room.
pub(crate) struct Cells(Vec<Cell>);

impl Index<RoomId> for Cells {
    type Output = Cell;

    #[inline]
    fn index(&self, room: RoomId) -> &Cell {
        &self.0[room.index()]
    }
}

impl IndexMut<RoomId> for Cells {
    #[inline]
    fn index_mut(&mut self, room: RoomId) -> &mut Cell {
        &mut self.0[room.index()]
    }
}

/// A game in progress. All its memory is taken at once, and serves for any number of games.
pub(crate) struct State {
    pub(crate) cells: Cells,
    pub(crate) adventurers: Vec<Adventurer>,
    pub(crate) creatures: Vec<Creature>,
    pub(crate) living_adventurers: Set,
    pub(crate) living_creatures: Set,
    /// For each adventurer, the kinds of treasure held.
    pub(crate) held: Vec<Set>,
    pub(crate) hoard: Hoard,
    pub(crate) tally: Tally,
}

impl State {
    pub(crate) fn new(setup: &Setup) -> Self {
        let (rules, party) = (&setup.rules, setup.party.len());
        let most_dropped = if rules.drop_treasure { party * rules.treasures.len() } else { 0 };
        Self {
            cells: Cells(vec![Cell::default(); setup.dungeon.rooms() as usize + 1]),
            adventurers: setup.party.clone(),
            creatures: Vec::with_capacity(setup.creatures.len()),
            living_adventurers: setup.adventurers.everyone.clone(),
            living_creatures: setup.creatures.everyone.clone(),
            held: vec![Set::new(rules.treasures.len(), []); party],
            hoard: Hoard::new(rules.treasures_dealt() as usize + most_dropped),
            tally: Tally::default(),
        }
    }

    /// Empties the dungeon, and puts the party outside it.
    pub(crate) fn reset(&mut self, setup: &Setup) {
        self.cells.0.fill(Cell::default());
        self.adventurers.copy_from_slice(&setup.party);
        self.creatures.clear();
        self.living_adventurers.copy_from(&setup.adventurers.everyone);
        self.living_creatures.copy_from(&setup.creatures.everyone);
        self.held.iter_mut().for_each(Set::clear);
        self.hoard.clear();
        self.tally.reset(&setup.rules);
    }

    /// Whether an adventurer is in `room`. It holds while the creatures act.
    #[inline]
    pub(crate) fn has_adventurer(&self, room: RoomId) -> bool {
        self.cells[room].visited == self.tally.turns
    }

    #[inline]
    pub(crate) fn adventurers_in(&self, room: RoomId, block: usize) -> Block {
        self.living_adventurers.block(block).select(&self.adventurers, |one| one.room == room)
    }

    #[inline]
    pub(crate) fn creatures_in(&self, room: RoomId, block: usize) -> Block {
        self.living_creatures.block(block).select(&self.creatures, |one| one.room == room)
    }

    /// Counts a creature into its room with a `change` of 1, or out of it with -1.
    #[inline]
    pub(crate) fn count(&mut self, dungeon: &Dungeon, creature: Creature, change: i16) {
        let add = |count: &mut u16| *count = count.wrapping_add_signed(change);
        add(&mut self.cells[creature.room].creatures);
        if !matches!(creature.habit, Habit::Roam(_)) {
            add(&mut self.cells[creature.room].watchers);
            for room in dungeon.beside(creature.room) {
                add(&mut self.cells[room].watchers);
            }
        }
    }
}
