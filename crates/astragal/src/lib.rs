//! A laboratory for dice games.
