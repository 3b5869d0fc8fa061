//! Who acts when, and how they move. Nearly all of a game's time is spent here.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::{Break, Continue};

use astragal_core::Observer;

use super::{Flow, Halt, Play};
use crate::dungeon::{RoomId, Ways};
use crate::hoard::Kinds;
use crate::luck::{Draw, Luck};
use crate::state::Habit;
use crate::{Ending, Event};

impl<L: Luck, O: Observer<Event>> Play<'_, L, O> {
    #[inline]
    pub(super) fn turn(&mut self) -> Flow {
        self.check_control()?;
        if self.state.tally.turns == self.setup.rules.max_turns {
            return Break(Halt::Ended(Ending::Unfinished));
        }
        self.state.tally.turns += 1;
        let turn = self.state.tally.turns;
        self.tell(|_| Event::TurnBegan { turn });
        let flow = self.everyone_acts();
        self.tell(|_| Event::TurnEnded { turn });
        flow
    }

    /// While a side acts, none of it can be eliminated but the one who is acting. So a copy of
    /// who is living, taken beforehand, stays true.
    #[inline]
    fn everyone_acts(&mut self) -> Flow {
        let mut watched = false;
        for block in 0..self.state.living_adventurers.blocks() {
            for adventurer in self.state.living_adventurers.block(block) {
                watched |= self.adventurer_acts(adventurer)?;
            }
        }
        // Seekers and guards do nothing unless an adventurer has come near one of them.
        let setup = self.setup;
        let awake = select_unpredictable(watched, &setup.creatures.everyone, &setup.roamers);
        for block in 0..self.state.living_creatures.blocks() {
            for creature in self.state.living_creatures.block(block).and(awake.block(block)) {
                self.creature_acts(creature)?;
            }
        }
        Continue(())
    }

    /// Takes all of an adventurer's actions, and tells whether they end near a seeker or a guard.
    #[inline]
    fn adventurer_acts(&mut self, index: usize) -> Flow<bool> {
        let mut actions = self.state.adventurers[index].actions;
        loop {
            let adventurer = &mut self.state.adventurers[index];
            let (room, draw) =
                self.luck.stride(&self.setup.dungeon, adventurer.room, adventurer.teleport);
            adventurer.room = room;
            let may_succeed = draw.is_below(adventurer.best_search);
            let sought = select_unpredictable(may_succeed, adventurer.wants, Kinds::NONE);
            let cell = self.state.cells[room];
            self.tell(|play| Event::Entered { who: play.adventurer(index), room: play.room(room) });

            // Most actions change nothing more, and only an observer cares about the details.
            let eventful = (cell.creatures > 0) | cell.pile.kinds.meets(sought);
            if eventful || self.observer.listens() {
                self.explore(index, room, draw)?;
                if !self.state.living_adventurers.contains(index) {
                    return Continue(false);
                }
            }
            actions -= 1;
            if actions == 0 {
                let cell = &mut self.state.cells[room];
                cell.visited = self.state.tally.turns;
                return Continue(cell.watchers > 0);
            }
        }
    }

    /// What an adventurer does in the room just entered.
    #[inline(never)]
    fn explore(&mut self, adventurer: usize, room: RoomId, draw: Draw) -> Flow {
        self.check_control()?;
        let cell = self.state.cells[room];
        if cell.creatures > 0 {
            self.fight_creatures(adventurer, room)
        } else if cell.pile.kinds != Kinds::NONE {
            self.search(adventurer, room, draw)
        } else {
            Continue(())
        }
    }

    #[inline]
    fn creature_acts(&mut self, index: usize) -> Flow {
        let creature = self.state.creatures[index];
        let mut room = creature.room;
        if !self.state.has_adventurer(room) {
            room = match creature.habit {
                Habit::Roam(gait) => {
                    let next = self.luck.room(self.setup.dungeon.ways(room, gait));
                    self.move_creature(index, next)
                }
                Habit::Seek => self.seek(index),
                Habit::Guard => room,
            };
        }
        if self.state.has_adventurer(room) {
            self.fight_adventurers(index, room)?;
        }
        Continue(())
    }

    /// Moves a seeker to an adventurer beside it, if there is one, and gives the room it is in.
    #[inline(never)]
    fn seek(&mut self, index: usize) -> RoomId {
        let room = self.state.creatures[index].room;
        let (mut lures, mut count) = ([room; 4], 0);
        for beside in self.setup.dungeon.beside(room) {
            lures[count] = beside;
            count += usize::from(self.state.has_adventurer(beside));
        }
        if count == 0 {
            return room;
        }
        let next = self.luck.room(Ways::among(&lures[..count]));
        self.move_creature(index, next)
    }

    #[inline(always)]
    fn move_creature(&mut self, index: usize, room: RoomId) -> RoomId {
        let (dungeon, mut creature) = (&self.setup.dungeon, self.state.creatures[index]);
        self.state.count(dungeon, creature, -1);
        creature.room = room;
        self.state.count(dungeon, creature, 1);
        self.state.creatures[index].room = room;
        self.tell(|play| Event::Entered { who: play.creature(index), room: play.room(room) });
        room
    }
}
