//! The experiments, tried on Pig and RotLA.

mod honesty;
mod tuning;
