//! Seekers and guards. With no adventurer near they do nothing, so they join the order of play only
//! for a turn in which one has come.

use astragal_core::Observer;

use super::Play;
use crate::Event;
use crate::dungeon::RoomId;
use crate::luck::Luck;
use crate::signs::Signs;

impl<L: Luck, O: Observer<Event>, const N: usize> Play<'_, L, O, N> {
    /// Gives an action in this turn to the watchers in `room` and beside it.
    pub(super) fn wake_watchers(&mut self, room: RoomId) {
        let setup = self.setup;
        let around = self.state.routes.around(room);
        let is_near = |room| around.iter().fold(false, |near, &other| near | (room == other));
        for block in 0..self.state.living.blocks() {
            for watcher in self.state.find(&setup.watchers, block, is_near) {
                self.state.order.insert(self.state.fighters[watcher].slot());
            }
        }
    }

    /// A watcher's move: a seeker with nobody in its room goes to an adventurer beside it.
    pub(super) fn pounce(&mut self, watcher: usize) {
        let (room, state) = (self.state.rooms[watcher], &mut self.state);
        state.order.remove(state.fighters[watcher].slot());
        if !state.fighters[watcher].seeks || state.has(room, Signs::ADVENTURERS) {
            return;
        }
        let (mut lures, mut count) = ([room; 4], 0);
        for beside in state.routes.beside(room) {
            lures[count] = beside;
            count += usize::from(state.has(beside, Signs::ADVENTURERS));
        }
        if count == 0 {
            return;
        }
        let lure = lures[self.luck.below(count as u32) as usize];
        state.watch(room, Signs::remove);
        state.shift(watcher, lure);
        state.watch(lure, Signs::add);
        self.tell(|play| Event::Entered { who: play.who(watcher), room: play.room(watcher) });
    }
}
