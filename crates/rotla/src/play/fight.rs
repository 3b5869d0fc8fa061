//! Fights, damage and elimination.

use std::ops::ControlFlow::Continue;

use astragal_core::Observer;

use super::{Flow, Play};
use crate::celebrate::Cheer;
use crate::luck::Luck;
use crate::setup::Algorithm;
use crate::signs::Signs;
use crate::{Combat, Event, Fight, Totals, Verdict};

impl<L: Luck, O: Observer<Event>, const N: usize> Play<'_, L, O, N> {
    /// An actor fights each foe in the room once, for as long as the actor lives.
    #[inline]
    pub(super) fn fight_foes(&mut self, actor: usize) -> Flow {
        let (setup, room) = (self.setup, self.state.rooms[actor]);
        let foes = &setup.sides[usize::from(actor < setup.party)];
        for block in 0..self.state.living.blocks() {
            let mut here = self.state.find(foes, block, |other| other == room);
            while let Some(foe) = here.next()
                && self.state.living.contains(actor)
            {
                self.fight(actor.min(foe), actor.max(foe))?;
            }
        }
        Continue(())
    }

    /// One fight, which is the same whoever starts it.
    #[inline]
    fn fight(&mut self, adventurer: usize, creature: usize) -> Flow {
        self.state.movers[creature].alert();
        let mut gestures = Vec::new();
        let strategies = &self.setup.strategies[self.state.fighters[adventurer].kind()];
        let (verdict, totals) = match &strategies.combat {
            Algorithm::Style(style) => self.settle(style, adventurer, creature, &mut gestures),
            Algorithm::Custom(custom) => {
                self.settle(&**custom, adventurer, creature, &mut gestures)
            }
        };
        self.tell(|play| Event::Fought {
            adventurer: play.who(adventurer),
            creature: play.who(creature),
            room: play.room(creature),
            verdict,
            totals,
        });
        if verdict == Verdict::Won {
            self.wound(creature, adventurer);
        } else {
            let (lost, foe) = (u32::from(verdict == Verdict::Lost), self.state.fighters[creature]);
            self.state.tally.kinds[foe.kind()].wins += i64::from(lost);
            self.hurt(adventurer, lost * foe.blow);
        }
        if self.observer.listens() && !gestures.is_empty() {
            self.tell(|play| Event::Celebrated { adventurer: play.who(adventurer), gestures });
        }
        self.check_endings()
    }

    /// Leaves the fight to the adventurer's combat algorithm, and collects any celebration.
    #[inline(always)]
    fn settle(
        &mut self,
        combat: &(impl Combat + ?Sized),
        adventurer: usize,
        creature: usize,
        gestures: &mut Vec<String>,
    ) -> (Verdict, Option<Totals>) {
        let rules = &self.setup.rules;
        let (hero, foe) = (&self.state.fighters[adventurer], &self.state.fighters[creature]);
        let would_celebrate =
            self.observer.listens() && self.flair.chance(rules.celebration.chance);
        let mut fight = Fight {
            random: &mut self.luck,
            dice: rules.dice,
            bonuses: Totals { adventurer: hero.bonus, creature: foe.bonus + hero.foe_bonus },
            health_left: hero.health_left(),
            creature: &self.setup.actors[creature].who,
            totals: None,
            cheer: would_celebrate.then_some(Cheer { random: &mut self.flair, gestures }),
        };
        (combat.fight(&mut fight), fight.totals)
    }

    /// Takes 1 health from a creature that has lost to `victor`.
    #[inline]
    fn wound(&mut self, creature: usize, victor: usize) {
        let state = &mut self.state;
        state.fighters[creature].health -= 1;
        let health = state.fighters[creature].health;
        if health > 0 {
            return self.tell(|play| Event::HealthChanged { who: play.who(creature), health });
        }
        state.tally.creatures_defeated += 1;
        state.tally.kinds[state.fighters[victor].kind()].wins += 1;
        if state.fighters[creature].watches {
            state.watch(state.rooms[creature], Signs::remove);
        }
        state.order.remove(state.fighters[creature].slot());
        self.eliminate(creature);
    }

    #[inline]
    pub(super) fn hurt(&mut self, adventurer: usize, harm: u32) {
        self.state.fighters[adventurer].damage += i64::from(harm);
        if harm > 0 {
            self.tell(|play| Event::DamageChanged {
                adventurer: play.who(adventurer),
                damage: play.state.fighters[adventurer].damage,
            });
        }
        self.check_health(adventurer);
    }

    /// Eliminates an adventurer whose damage has reached their health.
    #[inline(always)]
    pub(super) fn check_health(&mut self, adventurer: usize) {
        if self.state.fighters[adventurer].health_left() > 0 {
            return;
        }
        self.state.tally.adventurers_fallen += 1;
        for slot in self.setup.actors[adventurer].slots.clone() {
            self.state.order.remove(slot);
        }
        self.eliminate(adventurer);
        if self.setup.rules.drop_treasure {
            self.drop_treasure(adventurer);
        }
    }

    #[inline(always)]
    fn eliminate(&mut self, actor: usize) {
        self.state.living.remove(actor);
        self.state.lift(actor);
        self.state.tally.kinds[self.state.fighters[actor].kind()].fallen += 1;
        self.tell(|play| Event::Eliminated { who: play.who(actor), room: play.room(actor) });
    }
}
