//! The lines that a person types, or that a file of answers holds.

use std::io::{self, BufRead, Read};

use astragal_core::Error;
use astragal_files::decode;

use super::DialogError;

/// The longest line, and the longest input in UTF-16, in bytes.
const LIMIT: u64 = 1_000_000;

pub struct Input<R> {
    reader: R,
    /// Lines that have been read ahead, the next one last.
    waiting: Vec<String>,
}

impl<R: BufRead> Input<R> {
    pub fn new(reader: R) -> Self {
        Self { reader, waiting: Vec::new() }
    }

    /// The next line, without the spaces around it.
    pub fn line(&mut self) -> Result<String, DialogError> {
        if self.waiting.is_empty() {
            let bytes =
                self.read().map_err(|e| Error::failed(format!("cannot read input: {e}")))?;
            if bytes.len() as u64 > LIMIT {
                return Err(Error::input("a line of the input is past the limit of 1 MB").into());
            }
            let text = decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
            self.waiting = text.lines().rev().map(|line| line.trim().to_owned()).collect();
        }
        self.waiting.pop().ok_or(DialogError::InputEnded)
    }

    /// One line, or all that is left of a file in UTF-16, whose line ends are not single bytes.
    fn read(&mut self) -> io::Result<Vec<u8>> {
        let (mut reader, mut bytes) = (self.reader.by_ref().take(LIMIT + 1), Vec::new());
        reader.read_until(b'\n', &mut bytes)?;
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = bytes[..] {
            reader.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }
}
