//! The dungeon simulation Raiders of the Lost Arctangent.
