//! Searches, and what treasure does.

use std::ops::ControlFlow::Continue;

use astragal_core::Observer;

use super::{Flow, Play};
use crate::dungeon::RoomId;
use crate::luck::{Draw, Luck};
use crate::{Attempt, Event, Fate, Finding, Search};

impl<'a, L: Luck, O: Observer<Event>> Play<'a, L, O> {
    /// An adventurer searches a room that has treasure.
    pub(super) fn search(&mut self, index: usize, room: RoomId, draw: Draw) -> Flow {
        let (held, pile) = (&self.state.held[index], self.state.cells[room].pile);
        let on_offer = self.state.hoard.count(pile, |kind| !held.contains(kind));
        let finding = (on_offer > 0).then(|| self.consult(index, draw));
        if finding == Some(Finding::Success) {
            return self.find(index, room, draw, on_offer);
        }
        self.tell(|play| {
            let (adventurer, room) = (play.adventurer(index), play.room(room));
            match finding {
                None => Event::NothingToTake { adventurer, room },
                Some(Finding::Skipped) => Event::SearchSkipped { adventurer, room },
                Some(_) => Event::SearchFailed { adventurer, room },
            }
        });
        Continue(())
    }

    /// Leaves the search to the adventurer's search algorithm.
    fn consult(&mut self, index: usize, draw: Draw) -> Finding {
        let (setup, adventurer) = (self.setup, &self.state.adventurers[index]);
        let algorithm = &setup.strategies[usize::from(adventurer.kind)].search;
        // An unwatched game never gets here with a hopeless draw. So a watched one must neither
        // succeed with it nor spend the game's luck on it.
        let hopeless = !draw.is_below(adventurer.best_search);
        let mut attempt = Attempt {
            random: if hopeless { &mut self.flair } else { &mut self.luck },
            odds: &setup.odds,
            draw: draw.fraction(),
            health_left: adventurer.health_left(),
        };
        match algorithm.search(&mut attempt) {
            Finding::Success if hopeless => Finding::Failure,
            finding => finding,
        }
    }

    fn avoids_trap(&mut self, index: usize, draw: Draw) -> bool {
        let (setup, adventurer) = (self.setup, &self.state.adventurers[index]);
        let algorithm: &dyn Search = &*setup.strategies[usize::from(adventurer.kind)].search;
        algorithm.avoids_trap(&mut Attempt {
            random: &mut self.luck,
            odds: &setup.odds,
            draw: draw.fraction(),
            health_left: adventurer.health_left(),
        })
    }

    /// Takes one of the treasures that are `on_offer` to the adventurer, at random.
    fn find(&mut self, index: usize, room: RoomId, draw: Draw, on_offer: u32) -> Flow {
        let (nth, state) = (self.luck.below(on_offer), &mut self.state);
        let held = &state.held[index];
        let kind = state.hoard.take(&mut state.cells[room].pile, nth, |kind| !held.contains(kind));
        state.tally.treasures_found += 1;
        state.tally.adventurers[usize::from(state.adventurers[index].kind)].treasures += 1;

        let damage = self.setup.rules.treasures[kind].damage;
        let fate = match damage {
            None => Fate::Held,
            Some(_) if self.avoids_trap(index, draw) => Fate::Avoided,
            Some(_) => Fate::Sprung,
        };
        self.tell(|play| Event::TreasureFound {
            adventurer: play.adventurer(index),
            room: play.room(room),
            treasure: play.setup.treasure_names[kind].clone(),
            fate,
        });
        match fate {
            Fate::Held => self.hold(index, kind),
            Fate::Sprung => self.hurt(index, damage.unwrap_or(0)),
            Fate::Avoided => {}
        }
        self.check_endings()
    }

    pub(super) fn hold(&mut self, index: usize, kind: usize) {
        let treasure = &self.setup.rules.treasures[kind];
        let effect = |points: Option<i32>| i64::from(points.unwrap_or(0));
        self.state.held[index].insert(kind);
        let adventurer = &mut self.state.adventurers[index];
        adventurer.wants = adventurer.wants.without(kind);
        adventurer.teleport = adventurer.teleport.max(self.setup.teleports[kind]);
        adventurer.bonus += effect(treasure.bonus);
        adventurer.creature_bonus += effect(treasure.creature_bonus);
        adventurer.health += effect(treasure.health);
        let health = adventurer.health;
        if effect(treasure.health) != 0 {
            self.tell(|play| Event::HealthChanged { who: play.adventurer(index), health });
        }
        self.check_health(index);
    }

    /// Leaves what a fallen adventurer held in their room, no longer found.
    pub(super) fn drop_treasure(&mut self, index: usize, room: RoomId) {
        let state = &mut self.state;
        let mut dropped = 0;
        for kind in state.held[index].iter() {
            state.hoard.put(&mut state.cells[room].pile, kind);
            dropped += 1;
        }
        state.tally.treasures_found -= dropped;
        state.tally.adventurers[usize::from(state.adventurers[index].kind)].treasures -= dropped;
        if dropped > 0 {
            self.tell(|play| Event::TreasureDropped {
                adventurer: play.adventurer(index),
                room: play.room(room),
                treasures: (play.state.held[index].iter())
                    .map(|kind| play.setup.treasure_names[kind].clone())
                    .collect(),
            });
        }
        self.state.held[index].clear();
    }
}
