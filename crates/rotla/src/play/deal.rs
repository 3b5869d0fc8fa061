//! Laying out a game.

use astragal_core::Observer;

use super::Play;
use crate::dungeon::{Gait, RoomId};
use crate::luck::Luck;
use crate::state::{Creature, Habit};
use crate::{Deal, Event, Figure, Moves};

impl<L: Luck, O: Observer<Event>> Play<'_, L, O> {
    pub(super) fn deal(&mut self) {
        self.state.reset(self.setup);
        self.deal_creatures();
        self.deal_treasures();
        self.tell(|play| Event::Dealt(play.layout()));
    }

    fn deal_creatures(&mut self) {
        let dungeon = &self.setup.dungeon;
        for kind in self.setup.rules.creatures.values() {
            let starts = dungeon.starts(kind.moves);
            for _ in 0..kind.count {
                let room = self.luck.room(starts);
                let creature =
                    Creature { room, habit: self.habit(kind.moves), health: kind.health };
                self.state.creatures.push(creature);
                self.state.count(dungeon, creature, 1);
            }
        }
    }

    fn habit(&mut self, moves: Moves) -> Habit {
        match moves {
            Moves::Orbit => {
                Habit::Roam([Gait::Clockwise, Gait::Anticlockwise][self.luck.below(2) as usize])
            }
            Moves::Blink => Habit::Roam(Gait::Leap),
            Moves::Wander => Habit::Roam(Gait::Walk),
            Moves::Seek => Habit::Seek,
            Moves::Guard => Habit::Guard,
        }
    }

    fn deal_treasures(&mut self) {
        let anywhere = self.setup.dungeon.anywhere();
        for (kind, treasure) in self.setup.rules.treasures.values().enumerate() {
            for _ in 0..treasure.count {
                let room = self.luck.room(anywhere);
                self.state.hoard.put(&mut self.state.cells[room].pile, kind);
            }
        }
    }

    /// Where everyone and everything is, before anything has happened.
    pub(super) fn layout(&self) -> Deal {
        let (setup, state) = (self.setup, &self.state);
        let figure = |who: &crate::Who, room: RoomId, health: i64| Figure {
            who: who.clone(),
            room: self.room(room),
            health,
            damage: 0,
            holds: Vec::new(),
            alive: true,
        };
        let adventurers = setup.adventurers.who.iter().zip(&state.adventurers);
        let creatures = setup.creatures.who.iter().zip(&state.creatures);
        let anywhere = setup.dungeon.anywhere();
        let mut treasures = Vec::new();
        for room in (0..anywhere.count()).map(|way| anywhere.nth(way)) {
            for (kind, count) in state.hoard.stacks(state.cells[room].pile) {
                let treasure = (self.room(room), setup.treasure_names[kind].clone());
                treasures.extend(std::iter::repeat_n(treasure, count as usize));
            }
        }
        Deal {
            dungeon: setup.rules.dungeon,
            adventurers: adventurers.map(|(who, one)| figure(who, one.room, one.health)).collect(),
            creatures: creatures
                .map(|(who, one)| figure(who, one.room, one.health.into()))
                .collect(),
            treasures,
        }
    }
}
