use std::io::{self, BufWriter, Write};

use astragal_core::{About, Measures, Seed, text::printable};

use crate::table::{distinct, inert};

const BUFFER: usize = 1 << 16;

/// Writes a line for each game of a simulation, as the games come.
///
/// ```
/// use astragal_core::{About, Seed};
/// use astragal_report::EachWriter;
///
/// let mut out = Vec::new();
/// let mut each = EachWriter::csv(&About::new(["won", "lost"], ["turns"]), &mut out)?;
/// each.game(1, 0, &[Some(12.0)])?;
/// each.game(2, 1, &[None])?;
/// each.finish(Seed(42))?;
/// assert_eq!(out, b"game,outcome,turns\n1,won,12\n2,lost,\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct EachWriter<W: Write> {
    sink: Sink<W>,
    /// Each outcome as it is written, and how many games ended so.
    outcomes: Vec<(String, u64)>,
}

enum Sink<W: Write> {
    Text(BufWriter<W>),
    Csv(Box<csv::Writer<W>>),
}

impl<W: Write> EachWriter<W> {
    /// Writes `Run 1: all Creatures eliminated` and so on, then the counts and the seed.
    pub fn text(about: &About, out: W) -> Self {
        let outcomes = about.outcomes.iter().map(|o| (printable(&o.label).into(), 0)).collect();
        Self { sink: Sink::Text(BufWriter::with_capacity(BUFFER, out)), outcomes }
    }

    /// Writes a header, then each game's number, outcome and measures.
    pub fn csv(about: &About, out: W) -> io::Result<Self> {
        let mut csv = csv::WriterBuilder::new().buffer_capacity(BUFFER).from_writer(out);
        csv.write_record(EachWriter::columns(about).iter().map(|name| inert(name)))
            .map_err(cause)?;
        let outcomes = about.outcomes.iter().map(|outcome| (inert(&outcome.name), 0)).collect();
        Ok(Self { sink: Sink::Csv(Box::new(csv)), outcomes })
    }

    /// Writes game `number`, whose `outcome` is an index in [`About::outcomes`].
    pub fn game(&mut self, number: u64, outcome: usize, measures: &Measures) -> io::Result<()> {
        let (name, count) = self.outcomes.get_mut(outcome).ok_or_else(|| {
            io::Error::other(format!("game {number} ended with an undeclared outcome"))
        })?;
        *count += 1;
        match &mut self.sink {
            Sink::Text(out) => writeln!(out, "Run {number}: {name}"),
            Sink::Csv(out) => write_row(out, number, name, measures).map_err(cause),
        }
    }

    /// Ends the text with the count of every ending and the seed, and flushes.
    pub fn finish(self, seed: Seed) -> io::Result<()> {
        match self.sink {
            Sink::Csv(mut out) => out.flush(),
            Sink::Text(mut out) => {
                writeln!(out)?;
                for (label, count) in self.outcomes {
                    writeln!(out, "{label}: {count}")?;
                }
                writeln!(out, "Seed: {seed}")?;
                out.flush()
            }
        }
    }
}

impl EachWriter<io::Sink> {
    /// The names of the CSV's columns: `game`, `outcome`, then each measure.
    pub fn columns(about: &About) -> Vec<String> {
        distinct(["game".into(), "outcome".into()].into_iter().chain(about.measures.clone()))
    }
}

fn write_row(
    out: &mut csv::Writer<impl Write>,
    number: u64,
    outcome: &str,
    measures: &Measures,
) -> csv::Result<()> {
    let mut digits = itoa::Buffer::new();
    out.write_field(digits.format(number))?;
    out.write_field(outcome)?;
    for &measure in measures {
        match measure {
            None => out.write_field("")?,
            // Nearly all measures are whole, and integers print far faster.
            Some(value) if value as i32 as f64 == value => {
                out.write_field(digits.format(value as i32))?;
            }
            Some(value) => out.write_field(value.to_string())?,
        }
    }
    out.write_record(None::<&str>)
}

/// Keeps the kind of an I/O error, by which callers know a closed pipe.
fn cause(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(inner) => io::Error::new(inner.kind(), error),
        _ => io::Error::other(error),
    }
}
