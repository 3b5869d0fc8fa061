//! Text lined up in a terminal's columns.

use std::{array, fmt};

use unicode_width::UnicodeWidthStr;

/// `text` with spaces after it, up to `width` columns.
pub(crate) fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

/// Writes `rows` with their columns lined up, two spaces apart.
pub(crate) fn write_columns<const N: usize>(
    f: &mut fmt::Formatter<'_>,
    rows: impl Iterator<Item = [String; N]>,
) -> fmt::Result {
    let rows: Vec<_> = rows.collect();
    let widths: [usize; N] =
        array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    for row in &rows {
        let cells: [String; N] = array::from_fn(|column| padded(&row[column], widths[column]));
        writeln!(f, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}
