use serde_json::{Value, json};

use crate::limits;

/// A watched game as frames. It counts them all, and keeps one stretch of a bounded size.
#[derive(Default)]
pub struct Reel {
    from: usize,
    /// How many frames have been closed.
    length: usize,
    kept: Vec<Value>,
    bytes: usize,
    /// The open frame's events, if it is kept.
    events: Vec<Value>,
    /// How many events the open frame has had.
    heard: usize,
}

impl Reel {
    pub fn starting_at(from: usize) -> Self {
        Self { from, ..Self::default() }
    }

    /// Whether the most frames that can be watched have gone by.
    pub fn is_full(&self) -> bool {
        self.length > limits::FRAMES
    }

    /// Adds an event to the open frame. `told` gives it and its words, if they are wanted.
    pub fn add(&mut self, told: impl FnOnce() -> (Value, String)) {
        self.heard += 1;
        if !self.is_keeping() {
            return;
        }
        let (mut event, text) = told();
        // However crowded the frame, it says how the game ends.
        if self.heard <= limits::EVENTS || event["event"] == "game_over" {
            event["text"] = text.trim().into();
            self.events.push(event);
        }
    }

    /// Ends the open frame. `snapshot` says how the game then stands.
    pub fn close(&mut self, snapshot: impl FnOnce() -> Value) {
        if self.is_keeping() {
            let omitted = self.heard - self.events.len();
            let events = std::mem::take(&mut self.events);
            let frame = json!({ "events": events, "omitted": omitted, "snapshot": snapshot() });
            self.bytes += frame.to_string().len();
            self.kept.push(frame);
        }
        self.length += 1;
        self.heard = 0;
    }

    pub fn has_open_frame(&self) -> bool {
        self.heard > 0
    }

    /// The answer. A game is `cut` if it went on past the last frame.
    pub fn into_json(self, cut: bool) -> Value {
        json!({ "from": self.from, "frames": self.kept, "length": self.length, "cut": cut })
    }

    fn is_keeping(&self) -> bool {
        self.length >= self.from && self.bytes < limits::FOOTAGE_BYTES
    }
}
