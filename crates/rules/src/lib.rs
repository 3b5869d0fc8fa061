//! The rule files of Astragal: reading, checking, changing and printing them.
