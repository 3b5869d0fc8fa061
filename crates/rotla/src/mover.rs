//! Moving, which is the same work for every adventurer and creature.

use std::hint::select_unpredictable;

use crate::dungeon::{Gait, RoomId, Routes};
use crate::luck::{Draw, split};
use crate::signs::Signs;

/// How someone moves, and what makes a move of theirs eventful.
///
/// The next move is drawn at the end of the action before it. So by the time that it is made its
/// room is known, and the processor need not wait for the look-ups.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Mover {
    /// Where the next move leads.
    pub(crate) next: RoomId,
    /// The draw for a search there.
    pub(crate) draw: Draw,
    pub(crate) gait: Gait,
    pub(crate) teleport: Draw,
    /// A search with a draw past this cannot succeed.
    pub(crate) best_search: Draw,
    /// What they count as in a room.
    pub(crate) sign: Signs,
    /// What matters to them in the room that they enter.
    pub(crate) heeds: Signs,
    /// What matters to them there if a search could succeed.
    pub(crate) hopes: Signs,
}

impl Mover {
    pub(crate) fn adventurer(best_search: Draw) -> Self {
        let heeds = Signs::CREATURES | Signs::WATCHERS;
        Self {
            best_search,
            sign: Signs::AN_ADVENTURER,
            heeds,
            hopes: heeds | Signs::TREASURES,
            ..Self::creature(Gait::Walk)
        }
    }

    pub(crate) fn creature(gait: Gait) -> Self {
        Self { gait, sign: Signs::A_CREATURE, heeds: Signs::ADVENTURERS, ..Self::default() }
    }

    /// Draws the next move from `room`. The low half of `word` decides on teleporting, and the
    /// high half on the way and the search.
    #[inline]
    pub(crate) fn plan<const N: usize>(&mut self, routes: &Routes<N>, room: RoomId, word: u64) {
        let teleports = Draw::low(word) < self.teleport;
        let ways = routes.ways(room, select_unpredictable(teleports, Gait::Leap, self.gait));
        let (way, rest) = split(word, ways.count());
        (self.next, self.draw) = (routes.nth(ways, way), Draw::high(rest));
    }

    #[inline]
    pub(crate) fn may_find(&self) -> bool {
        self.draw < self.best_search
    }

    /// Whether the next action may be more than a plain move, given what is in the next room.
    #[inline]
    pub(crate) fn is_eventful(&self, there: Signs) -> bool {
        there.has(select_unpredictable(self.may_find(), self.hopes, self.heeds))
    }

    /// Makes a creature's next action eventful wherever it would lead, since it may have to stay.
    #[inline]
    pub(crate) fn alert(&mut self) {
        self.heeds = self.heeds | Signs::ROOM;
    }

    #[inline]
    pub(crate) fn calm(&mut self) {
        self.heeds = self.heeds.without(Signs::ROOM);
    }
}
