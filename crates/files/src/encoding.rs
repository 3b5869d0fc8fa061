use astragal_core::{Error, Result};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a file saved as UTF-8, UTF-16 or Windows-1252, with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let text = text.trim_start_matches('\u{feff}').replace("\r\r\n", "\n").replace("\r\n", "\n");
    // A lone Ctrl-Z is how some Windows tools end a file.
    let text = text.trim_end_matches('\u{1a}').replace('\r', "\n");
    if text.contains('\0') {
        return Err(Error::input("it is not a text file").help("save it as plain text, in UTF-8"));
    }
    if damaged {
        let line = text.lines().take_while(|line| !line.contains('\u{fffd}')).count() + 1;
        return Err(Error::input(format!("line {line} is not {} like the rest", encoding.name()))
            .help("save the whole file as UTF-8"));
    }
    Ok(text)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=u8::MAX, 0, ..] => UTF_16LE,
        [0, 1..=u8::MAX, ..] => UTF_16BE,
        // Accents in valid UTF-8 beside stray bytes mean a mixture, which must not be guessed at.
        _ if bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii()) => WINDOWS_1252,
        _ => UTF_8,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        for bytes in [
            b"f\xc3\xa9e\nx\n".to_vec(),
            b"\xef\xbb\xbff\xc3\xa9e\r\nx\r\n".to_vec(),
            b"f\xe9e\rx\r".to_vec(),
            utf16("\u{feff}fée\r\nx\r\n", u16::to_le_bytes),
            utf16("\u{feff}fée\nx\n", u16::to_be_bytes),
            utf16("fée\nx\n", u16::to_le_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), "fée\nx\n");
        }
    }

    #[test]
    fn refuses_binary_files_and_mixed_encodings() {
        assert_eq!(decode(b"PK\x03\x04\0\0").unwrap_err().message(), "it is not a text file");
        let mixed = decode(b"f\xc3\xa9e\nf\xe9e\n").unwrap_err();
        assert_eq!(mixed.message(), "line 2 is not UTF-8 like the rest");
    }
}
