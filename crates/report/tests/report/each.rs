use std::io::{self, ErrorKind, Write};

use astragal_core::{About, Outcome, Seed};
use astragal_report::EachWriter;

fn about() -> About {
    let outcomes =
        [("won", "all Creatures eliminated"), ("=1+1", "a\u{1b}b"), ("long", "unfinished")];
    About::new(outcomes.map(|(name, label)| Outcome::new(name, label)), ["game", "-x"])
}

fn play(mut each: EachWriter<impl Write>) -> io::Result<()> {
    each.game(1, 0, &[Some(12.0), Some(-0.25)])?;
    each.game(2, 1, &[None, Some(-3.0)])?;
    each.game(3, 0, &[Some(5e9), None])?;
    each.finish(Seed(-7))
}

#[test]
fn text_has_the_runs_the_counts_the_seed_and_nothing_else() {
    let mut out = Vec::new();
    play(EachWriter::text(&about(), &mut out)).unwrap();
    insta::assert_snapshot!(String::from_utf8(out).unwrap(), @r"
    Run 1: all Creatures eliminated
    Run 2: a\u{1b}b
    Run 3: all Creatures eliminated

    all Creatures eliminated: 2
    a\u{1b}b: 1
    unfinished: 0
    Seed: -7
    ");
}

#[test]
fn csv_has_a_row_for_each_game() {
    let mut out = Vec::new();
    play(EachWriter::csv(&about(), &mut out).unwrap()).unwrap();
    let expected = "game,outcome,game_2,'-x\n1,won,12,-0.25\n2,'=1+1,,-3\n3,won,5000000000,\n";
    assert_eq!(String::from_utf8(out).unwrap(), expected);
}

struct ClosedPipe;

impl Write for ClosedPipe {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_closed_pipe_is_reported_as_one_both_midway_and_at_the_end() {
    let writers =
        || [EachWriter::text(&about(), ClosedPipe), EachWriter::csv(&about(), ClosedPipe).unwrap()];
    for each in writers() {
        assert_eq!(play(each).unwrap_err().kind(), ErrorKind::BrokenPipe);
    }
    for mut each in writers() {
        let error = (1..100_000).find_map(|game| each.game(game, 0, &[None, None]).err());
        assert_eq!(error.unwrap().kind(), ErrorKind::BrokenPipe);
    }
}

#[test]
fn an_undeclared_outcome_is_an_error() {
    assert!(EachWriter::text(&about(), io::sink()).game(1, 3, &[]).is_err());
}
