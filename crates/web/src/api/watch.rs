//! One game of a simulation, frame by frame.

use astragal::rotla::{Event, Rotla, Tracker};
use astragal::{Control, Error, Game, GameId, Observer, Result, Rules, Seed, typed};
use serde_json::{Value, json};

use super::Body;
use super::reel::Reel;
use crate::Shelf;
use crate::shelf::Kind;

pub struct Watch {
    rules: Rules,
    id: GameId,
    from: usize,
}

impl Watch {
    pub fn read(mut body: Body, shelf: &Shelf) -> Result<Self> {
        let seed = body.read("seed", str::parse)?.unwrap_or_else(Seed::draw);
        let number = body.read("number", typed::count)?.unwrap_or(1);
        let from = body.read("from", typed::count)?.unwrap_or(0);
        if number == 0 {
            return Err(Error::input("`number`: games are numbered from 1"));
        }
        let rules = body.into_design(&["seed", "number", "from"], shelf)?.check()?;
        Ok(Self { rules, id: seed.game(number), from: from.try_into().unwrap_or(usize::MAX) })
    }

    pub fn answer(&self, control: &Control) -> Result<Value> {
        let mut reel = Reel::starting_at(self.from);
        let played = if Kind::of(&self.rules) == Kind::Rotla {
            let mut camera = Camera { reel: &mut reel, tracker: Tracker::default(), control };
            let played = Rotla::new(self.rules.decode()?)?.observe(self.id, control, &mut camera);
            // A game may end just after the camera has stopped.
            played.and(camera.tracker.snapshot().outcome.map(drop).ok_or_else(Error::interrupted))
        } else {
            film_steps(&*self.rules.build(control)?, self.id, control, &mut reel)
        };
        let cut = played.is_err() && reel.is_full();
        if !cut {
            played?;
        }
        let mut footage = reel.into_json(cut);
        footage["seed"] = self.id.seed.to_string().into();
        Ok(footage)
    }
}

/// Films any game: a frame ends wherever a slow replay would rest.
fn film_steps(game: &dyn Game, id: GameId, control: &Control, reel: &mut Reel) -> Result<()> {
    let played = game.watch(id, control, &mut |step| {
        if reel.is_full() {
            return Err(Error::interrupted());
        }
        reel.add(|| (step.event, step.text));
        if step.pause {
            reel.close(|| Value::Null);
        }
        Ok(())
    });
    if let Err(error) = played {
        if reel.is_full() || control.is_stopped() {
            return Err(error);
        }
        // A script that fails is watched to see what led up to it, so the error is its last frame.
        if reel.has_open_frame() {
            reel.close(|| Value::Null);
        }
        reel.add(|| (json!({ "event": "error" }), error.to_string()));
    }
    if reel.has_open_frame() {
        reel.close(|| Value::Null);
    }
    Ok(())
}

/// Films RotLA: frame 0 is the deal, and each later one a turn, with the Tracker's snapshot.
struct Camera<'a> {
    reel: &'a mut Reel,
    tracker: Tracker,
    control: &'a Control,
}

impl Observer<Event> for Camera<'_> {
    fn notify(&mut self, event: &Event) {
        if self.reel.is_full() {
            // An observer cannot end a game, but this job has nothing else to stop.
            return self.control.stop();
        }
        match event {
            Event::TurnBegan { .. } | Event::TurnEnded { .. } => {}
            // The snapshot holds all that the deal does.
            Event::Dealt(_) => self.reel.add(|| (json!({ "event": "dealt" }), event.to_string())),
            _ => self.reel.add(|| (json!(event), event.to_string())),
        }
        if matches!(event, Event::TurnBegan { .. }) {
            self.reel.close(|| json!(self.tracker.snapshot()));
        }
        self.tracker.notify(event);
        if matches!(event, Event::GameOver { .. }) {
            self.reel.close(|| json!(self.tracker.snapshot()));
        }
    }
}
