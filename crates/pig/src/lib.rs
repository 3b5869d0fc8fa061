//! The dice game Pig, its strategies and its exact solver.
