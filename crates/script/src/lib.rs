//! Games and strategies in Lua, for Astragal.
