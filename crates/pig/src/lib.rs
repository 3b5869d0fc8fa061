//! The dice game Pig, its strategies and its exact solver.

mod family;
mod script;

pub use family::Pig;
pub use script::{Decider, Script};
