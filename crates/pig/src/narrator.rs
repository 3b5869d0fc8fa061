//! A simulated game, told throw by throw.

use astragal_core::{Control, GameId, Result, Step, Stream};

use crate::game::Watcher;
use crate::stretch::Stretch;
use crate::turn::Turn;
use crate::{Event, Match, Score, Seat};

/// Turns the stretches of a game into the steps that a viewer sees.
pub struct Narrator<'a> {
    game: &'a Match,
    control: &'a Control,
    stream: Stream,
    show: &'a mut dyn FnMut(Step) -> Result<()>,
}

impl<'a> Narrator<'a> {
    pub fn new(
        game: &'a Match,
        id: GameId,
        control: &'a Control,
        show: &'a mut dyn FnMut(Step) -> Result<()>,
    ) -> Self {
        Self { game, control, stream: id.side_stream(), show }
    }

    pub fn tell(&mut self, event: Event) -> Result<()> {
        let names = ["First", "Second"].map(String::from);
        let text = match event {
            Event::Hold { player, turn, .. } => {
                format!("{} holds and banks {turn}\n", names[player as usize])
            }
            _ => event.text(&names),
        };
        let pause = matches!(event, Event::Hold { .. } | Event::Throw { effect: Some(_), .. });
        let event = serde_json::to_value(event).expect("events have only text for keys");
        (self.show)(Step { event, text, pause })
    }

    /// Throws that make up `wanted`, each with its numbers.
    ///
    /// It throws until they come up, so each way to make the stretch has its true chance. On
    /// average that takes as many tries as there are stretches over the distance.
    fn throws_of(&mut self, wanted: Stretch, distance: u32) -> Result<Vec<(Score, Vec<u32>)>> {
        loop {
            self.control.check()?;
            let mut again = self.stream.clone();
            let mut stretch = Stretch::default();
            while !stretch.is_over(distance) {
                stretch =
                    stretch.then(self.game.cup.throw(&mut self.stream, drop), self.game.rules.goal);
            }
            if stretch == wanted {
                return Ok((0..wanted.throws).map(|_| self.game.cup.show(&mut again)).collect());
            }
        }
    }
}

impl Watcher for Narrator<'_> {
    fn stretch(
        &mut self,
        mover: Seat,
        mut turn: Turn,
        distance: u32,
        stretch: Stretch,
    ) -> Result<()> {
        if turn.points == 0 {
            self.tell(Event::Turn { player: mover })?;
        }
        for (score, numbers) in self.throws_of(stretch, distance)? {
            turn.add(score);
            self.tell(Event::throw(mover, &self.game.cup, numbers, &turn))?;
        }
        Ok(())
    }

    fn turn_over(&mut self, mover: Seat, turn: Turn) -> Result<()> {
        if turn.is_lost() { Ok(()) } else { self.tell(Event::hold(mover, &turn)) }
    }
}
