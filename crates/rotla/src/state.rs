//! Everything that changes during a game.

use crate::Moves;
use crate::dungeon::{RoomId, Routes};
use crate::hoard::Hoard;
use crate::mover::Mover;
use crate::order::Order;
use crate::set::{Block, Set};
use crate::setup::{Actor, Setup, Start};
use crate::signs::Signs;
use crate::table::Table;
use crate::tally::Tally;

/// What counts in an actor's fights, with the effects of held treasures added up.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Fighter {
    kind: u32,
    /// Their first place in the [`Order`].
    slot: u32,
    pub(crate) watches: bool,
    pub(crate) seeks: bool,
    /// The damage that a creature does.
    pub(crate) blow: u32,
    pub(crate) health: i64,
    pub(crate) damage: i64,
    /// Added to their own throw.
    pub(crate) bonus: i64,
    /// Added to their foe's throw.
    pub(crate) foe_bonus: i64,
}

impl Fighter {
    pub(crate) fn new(actor: &Actor, health: u32, bonus: i32, blow: u32) -> Self {
        Self {
            kind: actor.kind as u32,
            slot: actor.slots.start as u32,
            watches: actor.watches(),
            seeks: actor.moves == Some(Moves::Seek),
            blow,
            health: health.into(),
            bonus: bonus.into(),
            ..Self::default()
        }
    }

    #[inline]
    pub(crate) fn kind(&self) -> usize {
        self.kind as usize
    }

    #[inline]
    pub(crate) fn slot(&self) -> usize {
        self.slot as usize
    }

    #[inline]
    pub(crate) fn health_left(&self) -> i64 {
        self.health - self.damage
    }
}

/// A game in progress. All its memory is taken at once, and serves for any number of games.
pub(crate) struct State<const N: usize> {
    pub(crate) routes: Routes<N>,
    /// By room.
    pub(crate) signs: Table<Signs, N>,
    /// Where each actor is, or fell.
    pub(crate) rooms: Table<RoomId, N>,
    /// By actor.
    pub(crate) movers: Table<Mover, N>,
    /// By actor.
    pub(crate) fighters: Table<Fighter, N>,
    pub(crate) living: Set<N>,
    pub(crate) order: Order<N>,
    /// For each adventurer, the kinds of treasure held.
    pub(crate) held: Vec<Set<N>>,
    pub(crate) hoard: Hoard<N>,
    pub(crate) tally: Tally<N>,
}

impl<const N: usize> State<N> {
    pub(crate) fn new(setup: &Setup) -> Self {
        let (rooms, actors) = (setup.dungeon.rooms() as usize + 1, setup.actors.len());
        Self {
            routes: Routes::copy_of(&setup.dungeon.routes),
            signs: Table::blank(rooms),
            rooms: Table::blank(actors),
            movers: Table::blank(actors),
            fighters: Table::blank(actors),
            living: Set::new(actors, []),
            order: Order::blank(setup.start.order.len()),
            held: vec![Set::new(setup.rules.treasures.len(), []); setup.party],
            hoard: Hoard::new(rooms, setup.most_puts()),
            tally: Tally::new(&setup.rules),
        }
    }

    /// Empties the dungeon, and makes everyone new.
    pub(crate) fn reset(&mut self, start: &Start) {
        self.signs.all_mut().fill(Signs::ROOM);
        self.movers.all_mut().copy_from_slice(&start.movers);
        self.fighters.all_mut().copy_from_slice(&start.fighters);
        self.living.copy_from(&start.living);
        self.order.copy_from(&start.order);
        self.held.iter_mut().for_each(Set::clear);
        self.hoard.clear();
        self.tally.clear();
    }

    #[inline]
    pub(crate) fn has(&self, room: RoomId, mask: Signs) -> bool {
        self.signs[room.index()].has(mask)
    }

    /// Those of `actors`, in one block, who are living and whose room passes `test`.
    #[inline]
    pub(crate) fn find(&self, actors: &Set, block: usize, test: impl Fn(RoomId) -> bool) -> Block {
        self.living.block(block).and(actors.block(block)).select(|actor| test(self.rooms[actor]))
    }

    /// Puts an actor who is in no room into one.
    #[inline]
    pub(crate) fn place(&mut self, actor: usize, room: RoomId) {
        self.rooms[actor] = room;
        self.signs[room.index()].add(self.movers[actor].sign);
    }

    /// Takes an actor out of their room.
    #[inline]
    pub(crate) fn lift(&mut self, actor: usize) {
        self.signs[self.rooms[actor].index()].remove(self.movers[actor].sign);
    }

    /// Takes an actor from their room to another.
    #[inline(always)]
    pub(crate) fn shift(&mut self, actor: usize, room: RoomId) {
        let (from, sign) = (self.rooms[actor], self.movers[actor].sign);
        self.rooms[actor] = room;
        self.signs[from.index()].remove(sign);
        self.signs[room.index()].add(sign);
    }

    /// Adds or removes a watcher's sign in its room and those beside it.
    #[inline]
    pub(crate) fn watch(&mut self, room: RoomId, count: impl Fn(&mut Signs, Signs)) {
        for room in self.routes.around(room) {
            count(&mut self.signs[room.index()], Signs::A_WATCHER);
        }
    }

    #[inline]
    pub(crate) fn put_treasure(&mut self, room: RoomId, kind: usize) {
        self.hoard.put(room, kind);
        let signs = &mut self.signs[room.index()];
        *signs = *signs | Signs::treasure(kind);
    }
}
