//! Reading text as people save it, and writing it so that nothing is ever half written.

mod encoding;
mod read;
mod write;

pub use encoding::decode;
pub use read::{Bundle, Files, digest, read_text};
pub use write::{AtomicFile, check_writable, write_file};
