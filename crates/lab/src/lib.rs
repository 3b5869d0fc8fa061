//! The experiments of Astragal: simulate, compare, sweep, impact and tune.
