//! Fights, damage and elimination.

use std::ops::ControlFlow::Continue;

use astragal_core::Observer;

use super::{Flow, Play};
use crate::celebrate::Cheer;
use crate::dungeon::RoomId;
use crate::luck::Luck;
use crate::{Event, Fight, Totals, Verdict};

impl<L: Luck, O: Observer<Event>> Play<'_, L, O> {
    /// An adventurer fights each creature in the room once, for as long as they live.
    pub(super) fn fight_creatures(&mut self, adventurer: usize, room: RoomId) -> Flow {
        for block in 0..self.state.living_creatures.blocks() {
            for creature in self.state.creatures_in(room, block) {
                self.fight(adventurer, creature, room)?;
                if !self.state.living_adventurers.contains(adventurer) {
                    return Continue(());
                }
            }
        }
        Continue(())
    }

    /// A creature fights each adventurer in the room once, for as long as it lives.
    #[inline(never)]
    pub(super) fn fight_adventurers(&mut self, creature: usize, room: RoomId) -> Flow {
        let mut someone_stands = false;
        for block in 0..self.state.living_adventurers.blocks() {
            for adventurer in self.state.adventurers_in(room, block) {
                self.fight(adventurer, creature, room)?;
                if !self.state.living_creatures.contains(creature) {
                    return Continue(());
                }
                someone_stands |= self.state.living_adventurers.contains(adventurer);
            }
        }
        if !someone_stands {
            self.state.cells[room].visited = 0;
        }
        self.check_control()
    }

    /// One fight, which is the same whoever starts it.
    fn fight(&mut self, adventurer: usize, creature: usize, room: RoomId) -> Flow {
        let mut gestures = Vec::new();
        let (verdict, totals) = self.settle(adventurer, creature, &mut gestures);
        self.tell(|play| Event::Fought {
            adventurer: play.adventurer(adventurer),
            creature: play.creature(creature),
            room: play.room(room),
            verdict,
            totals,
        });
        match verdict {
            Verdict::Won => self.wound(creature, adventurer),
            Verdict::Lost => {
                let kind = self.setup.creatures.kinds[creature];
                self.state.tally.creatures[kind].hits += 1;
                self.hurt(adventurer, self.setup.rules.creatures[kind].damage);
            }
            Verdict::Tied | Verdict::Avoided => return Continue(()),
        }
        if !gestures.is_empty() {
            self.tell(|play| Event::Celebrated {
                adventurer: play.adventurer(adventurer),
                gestures,
            });
        }
        self.check_endings()
    }

    /// Leaves the fight to the adventurer's combat algorithm, and collects any celebration.
    #[inline]
    fn settle(
        &mut self,
        adventurer: usize,
        creature: usize,
        gestures: &mut Vec<String>,
    ) -> (Verdict, Option<Totals>) {
        let (rules, adventurer) = (&self.setup.rules, &self.state.adventurers[adventurer]);
        let kind = self.setup.creatures.kinds[creature];
        let (name, kind) = rules.creatures.get_index(kind).expect("every creature has a kind");
        let would_celebrate =
            self.observer.listens() && self.flair.chance(rules.celebration.chance);
        let mut fight = Fight {
            random: &mut self.luck,
            dice: rules.dice,
            bonuses: Totals {
                adventurer: adventurer.bonus,
                creature: adventurer.creature_bonus + i64::from(kind.bonus),
            },
            health_left: adventurer.health_left(),
            creature: name,
            totals: None,
            cheer: would_celebrate.then_some(Cheer { random: &mut self.flair, gestures }),
        };
        let verdict = self.setup.strategies[usize::from(adventurer.kind)].combat.fight(&mut fight);
        (verdict, fight.totals)
    }

    /// Takes 1 health from a creature that has lost to `victor`.
    fn wound(&mut self, index: usize, victor: usize) {
        let state = &mut self.state;
        state.creatures[index].health -= 1;
        let creature = state.creatures[index];
        if creature.health > 0 {
            let health = creature.health.into();
            return self.tell(|play| Event::HealthChanged { who: play.creature(index), health });
        }
        state.living_creatures.remove(index);
        state.count(&self.setup.dungeon, creature, -1);
        state.tally.creatures_defeated += 1;
        state.tally.creatures[self.setup.creatures.kinds[index]].survivors -= 1;
        state.tally.adventurers[usize::from(state.adventurers[victor].kind)].kills += 1;
        let room = creature.room;
        self.tell(|play| Event::Eliminated { who: play.creature(index), room: play.room(room) });
    }

    pub(super) fn hurt(&mut self, index: usize, damage: u32) {
        if damage > 0 {
            self.state.adventurers[index].damage += i64::from(damage);
            let damage = self.state.adventurers[index].damage;
            self.tell(|play| Event::DamageChanged { adventurer: play.adventurer(index), damage });
            self.check_health(index);
        }
    }

    /// Eliminates an adventurer whose damage has reached their health.
    pub(super) fn check_health(&mut self, index: usize) {
        let adventurer = &self.state.adventurers[index];
        if adventurer.health_left() > 0 {
            return;
        }
        let (room, kind) = (adventurer.room, usize::from(adventurer.kind));
        self.state.living_adventurers.remove(index);
        self.state.tally.adventurers_fallen += 1;
        self.state.tally.adventurers[kind].survivors -= 1;
        self.tell(|play| Event::Eliminated { who: play.adventurer(index), room: play.room(room) });
        if self.setup.rules.drop_treasure {
            self.drop_treasure(index, room);
        }
    }
}
