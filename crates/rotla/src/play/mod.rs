//! The turn logic. Watched and simulated games both run it.

mod deal;
mod fight;
mod search;
mod turn;

use std::ops::ControlFlow::{self, Break, Continue};

use astragal_core::{Control, Error, GameId, Observer, Result};

use crate::dungeon::RoomId;
use crate::luck::{Luck, Thrifty};
use crate::setup::Setup;
use crate::state::State;
use crate::{Ending, Event, Room, Who};

/// Why play stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Halt {
    Ended(Ending),
    Interrupted,
}

/// Whether play goes on. `?` on it ends the game at once, in the middle of a turn.
type Flow<T = ()> = ControlFlow<Halt, T>;

/// A table at which games are played, one after another. It is the Observer pattern's subject.
pub(crate) struct Play<'a, L, O> {
    setup: &'a Setup,
    control: Control,
    pub(crate) state: State,
    luck: L,
    /// The luck of celebrations.
    flair: L,
    observer: O,
}

impl<'a, O: Observer<Event>> Play<'a, Thrifty, O> {
    pub(crate) fn new(setup: &'a Setup, control: Control, observer: O) -> Self {
        let unused = || Thrifty(astragal_core::Seed(0).game(0).stream());
        Self { setup, control, state: State::new(setup), luck: unused(), flair: unused(), observer }
    }

    /// Plays one whole game.
    pub(crate) fn game(&mut self, id: GameId) -> Result<Ending> {
        self.luck = Thrifty(id.stream());
        if self.observer.listens() {
            self.flair = Thrifty(id.side_stream());
        }
        self.deal();
        self.finish()
    }
}

impl<L: Luck, O: Observer<Event>> Play<'_, L, O> {
    /// Plays turns until the game is over.
    fn finish(&mut self) -> Result<Ending> {
        let outcome = loop {
            match self.turn() {
                Continue(()) => {}
                Break(Halt::Ended(ending)) => break ending,
                Break(Halt::Interrupted) => return Err(Error::interrupted()),
            }
        };
        self.tell(|play| Event::GameOver { outcome, turns: play.state.tally.turns });
        Ok(outcome)
    }

    /// Ends the game if an ending has come.
    fn check_endings(&self) -> Flow {
        let (setup, tally) = (self.setup, &self.state.tally);
        let defeated = tally.creatures_defeated as usize;
        if tally.adventurers_fallen as usize == setup.adventurers.len() {
            Break(Halt::Ended(Ending::AdventurersEliminated))
        } else if defeated == setup.creatures.len() && defeated > 0 {
            Break(Halt::Ended(Ending::CreaturesEliminated))
        } else if tally.treasures_found >= setup.goal {
            Break(Halt::Ended(Ending::TreasureFound))
        } else {
            Continue(())
        }
    }

    #[inline]
    fn check_control(&self) -> Flow {
        if self.control.is_stopped() { Break(Halt::Interrupted) } else { Continue(()) }
    }

    /// Publishes an event, which is made only if somebody listens.
    #[inline]
    fn tell(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.observer.listens() {
            let event = event(self);
            self.observer.notify(&event);
        }
    }

    fn adventurer(&self, index: usize) -> Who {
        self.setup.adventurers.who[index].clone()
    }

    fn creature(&self, index: usize) -> Who {
        self.setup.creatures.who[index].clone()
    }

    fn room(&self, room: RoomId) -> Room {
        self.setup.dungeon.name(room)
    }
}
