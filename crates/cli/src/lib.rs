//! The astragal command: a laboratory for dice games.
