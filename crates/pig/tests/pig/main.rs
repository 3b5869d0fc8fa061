//! Tests of Pig through its public interface.

mod reference;
mod support;
