//! Who acts when, and what an action is.

use std::convert::Infallible;
use std::hint::select_unpredictable;
use std::ops::ControlFlow::{Break, Continue};

use astragal_core::Observer;

use super::{Flow, Halt, Play};
use crate::luck::Luck;
use crate::signs::Signs;
use crate::{Ending, Event};

/// The most turns that pass without a look at the game's `Control`.
const TURNS_BETWEEN_LOOKS: u32 = 256;

impl<L: Luck, O: Observer<Event>, const N: usize> Play<'_, L, O, N> {
    /// Goes round the order of play until something stops the game.
    pub(super) fn take_turns(&mut self) -> Flow<Infallible> {
        let mut slot = 0;
        self.state.tally.turns = 1;
        self.tell(|_| Event::TurnBegan { turn: 1 });
        while !self.control.is_stopped() {
            if !self.observer.listens() {
                slot = self.make_plain_moves(slot);
            }
            self.act(self.state.order.actor(slot))?;

            let (next, turn) = (self.state.order.after(slot), self.state.tally.turns);
            let turn_is_over = next <= slot;
            if turn == self.setup.rules.max_turns && turn_is_over {
                return Break(Halt::Ended(Ending::Unfinished));
            }
            if turn_is_over {
                self.tell(|_| Event::TurnEnded { turn });
                self.tell(|_| Event::TurnBegan { turn: turn + 1 });
            }
            self.state.tally.turns += u32::from(turn_is_over);
            slot = next;
        }
        Break(Halt::Interrupted)
    }

    /// One action of an adventurer or a creature.
    #[inline]
    pub(super) fn act(&mut self, actor: usize) -> Flow {
        let is_adventurer = actor < self.setup.party;
        let watches = self.state.fighters[actor].watches;
        if watches {
            self.pounce(actor);
        } else {
            self.go(actor, is_adventurer);
        }

        let room = self.state.rooms[actor];
        let foes = select_unpredictable(is_adventurer, Signs::CREATURES, Signs::ADVENTURERS);
        if self.state.has(room, foes) {
            self.fight_foes(actor)?;
        } else if is_adventurer && self.state.has(room, Signs::TREASURES) {
            self.search(actor)?;
        }

        if !watches {
            self.state.movers[actor].calm();
            self.plan(actor);
        }
        if is_adventurer & self.state.has(room, Signs::WATCHERS) {
            self.wake_watchers(room);
        }
        Continue(())
    }

    /// Makes the move that was planned, unless an adventurer holds a creature where it is.
    #[inline]
    fn go(&mut self, actor: usize, is_adventurer: bool) {
        let (room, next) = (self.state.rooms[actor], self.state.movers[actor].next);
        let stays = !is_adventurer & self.state.has(room, Signs::ADVENTURERS);
        self.state.shift(actor, select_unpredictable(stays, room, next));
        if !stays {
            self.tell(|play| Event::Entered { who: play.who(actor), room: play.room(actor) });
        }
    }

    #[inline(always)]
    pub(super) fn plan(&mut self, actor: usize) {
        let state = &mut self.state;
        state.movers[actor].plan(&state.routes, state.rooms[actor], self.luck.word());
    }

    /// Takes the actions from `slot` on that come to nothing but a move, and gives the slot of the
    /// first that may be more. For each it does all that [`act`](Self::act) would do, but tell.
    ///
    /// Nine actions in ten are like this. The loop has no branch that depends on whose action it is.
    #[inline(never)]
    fn make_plain_moves(&mut self, mut slot: usize) -> usize {
        let state = &mut self.state;
        let (mut luck, mut turn) = (self.luck.clone(), state.tally.turns);
        let last_turn = self.setup.rules.max_turns.min(turn + TURNS_BETWEEN_LOOKS);
        while turn < last_turn {
            let (actor, next) = (state.order.actor(slot), state.order.next(slot));
            let room = state.movers[actor].next;
            if state.movers[actor].is_eventful(state.signs[room.index()]) {
                break;
            }
            state.shift(actor, room);
            state.movers[actor].plan(&state.routes, room, luck.word());
            turn += u32::from(next <= slot);
            slot = next;
        }
        (self.luck, state.tally.turns) = (luck, turn);
        slot
    }
}
