//! Searches, and what treasure does.

use std::ops::ControlFlow::Continue;

use astragal_core::Observer;

use super::{Flow, Play};
use crate::luck::Luck;
use crate::signs::Signs;
use crate::{Attempt, Event, Fate, Finding, Search};

impl<L: Luck, O: Observer<Event>, const N: usize> Play<'_, L, O, N> {
    /// An adventurer searches a room that has treasure.
    #[inline]
    pub(super) fn search(&mut self, adventurer: usize) -> Flow {
        let may_find = self.state.movers[adventurer].may_find();
        if !may_find && !self.observer.listens() {
            return Continue(());
        }
        let (held, room) = (&self.state.held[adventurer], self.state.rooms[adventurer]);
        let on_offer = self.state.hoard.count(room, |kind| !held.contains(kind));
        let finding = (on_offer > 0).then(|| {
            let (algorithm, mut attempt) = self.attempt(adventurer);
            algorithm.search(&mut attempt)
        });
        if may_find && finding == Some(Finding::Success) {
            return self.find(adventurer, on_offer);
        }
        self.tell(|play| {
            let (adventurer, room) = (play.who(adventurer), play.room(adventurer));
            match finding {
                None => Event::NothingToTake { adventurer, room },
                Some(Finding::Skipped) => Event::SearchSkipped { adventurer, room },
                Some(_) => Event::SearchFailed { adventurer, room },
            }
        });
        Continue(())
    }

    /// The adventurer's search algorithm, and what it needs.
    #[inline]
    fn attempt(&mut self, adventurer: usize) -> (&dyn Search, Attempt<'_>) {
        let (mover, fighter) = (&self.state.movers[adventurer], &self.state.fighters[adventurer]);
        let attempt = Attempt {
            // Only an observer asks how a hopeless search went. That must not spend the game's luck.
            random: if mover.may_find() { &mut self.luck } else { &mut self.flair },
            odds: &self.setup.odds,
            draw: mover.draw.fraction(),
            health_left: fighter.health_left(),
        };
        (self.setup.strategies[fighter.kind()].search(), attempt)
    }

    /// Takes one of the treasures that are `on_offer` to the adventurer, at random.
    #[inline]
    fn find(&mut self, adventurer: usize, on_offer: u32) -> Flow {
        let (nth, state) = (self.luck.below(on_offer), &mut self.state);
        let (held, room) = (&state.held[adventurer], state.rooms[adventurer]);
        let (kind, left) = state.hoard.take(room, nth, |kind| !held.contains(kind));
        let signs = &mut state.signs[room.index()];
        *signs = signs.without(Signs::TREASURES) | left;
        state.tally.treasures_found += 1;
        state.tally.kinds[state.fighters[adventurer].kind()].treasures += 1;

        let damage = self.setup.rules.treasures[kind].damage;
        let fate = damage.map_or(Fate::Held, |_| {
            let (algorithm, mut attempt) = self.attempt(adventurer);
            if algorithm.avoids_trap(&mut attempt) { Fate::Avoided } else { Fate::Sprung }
        });
        self.tell(|play| Event::TreasureFound {
            adventurer: play.who(adventurer),
            room: play.room(adventurer),
            treasure: play.setup.treasure_names[kind].clone(),
            fate,
        });
        match damage {
            None => self.hold(adventurer, kind),
            Some(damage) => self.hurt(adventurer, damage * u32::from(fate == Fate::Sprung)),
        }
        self.check_endings()
    }

    #[inline]
    pub(super) fn hold(&mut self, adventurer: usize, kind: usize) {
        self.state.held[adventurer].insert(kind);
        let mover = &mut self.state.movers[adventurer];
        mover.hopes = mover.hopes.without(Signs::treasure_alone(kind));
        mover.teleport = mover.teleport.max(self.setup.teleports[kind]);

        let (treasure, fighter) =
            (&self.setup.rules.treasures[kind], &mut self.state.fighters[adventurer]);
        let [bonus, foe_bonus, extra_health] =
            [treasure.bonus, treasure.creature_bonus, treasure.health]
                .map(|points| i64::from(points.unwrap_or(0)));
        fighter.bonus += bonus;
        fighter.foe_bonus += foe_bonus;
        fighter.health += extra_health;
        let health = fighter.health;
        if extra_health != 0 {
            self.tell(|play| Event::HealthChanged { who: play.who(adventurer), health });
        }
        self.check_health(adventurer);
    }

    /// Leaves what a fallen adventurer held in their room, no longer found.
    #[inline(never)]
    pub(super) fn drop_treasure(&mut self, adventurer: usize) {
        let state = &mut self.state;
        let mut dropped = 0;
        for block in 0..state.held[adventurer].blocks() {
            for kind in state.held[adventurer].block(block) {
                state.put_treasure(state.rooms[adventurer], kind);
                dropped += 1;
            }
        }
        state.tally.treasures_found -= dropped;
        state.tally.kinds[state.fighters[adventurer].kind()].treasures -= dropped;
        if dropped > 0 {
            self.tell(|play| Event::TreasureDropped {
                adventurer: play.who(adventurer),
                room: play.room(adventurer),
                treasures: (play.state.held[adventurer].iter())
                    .map(|kind| play.setup.treasure_names[kind].clone())
                    .collect(),
            });
        }
        self.state.held[adventurer].clear();
    }
}
