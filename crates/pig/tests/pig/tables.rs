//! Policy tables: what is written, and what is read.

use astragal_core::Result;
use astragal_pig::{Pig, SolveOptions, tabulate};
use astragal_results::Pair;
use proptest::prelude::*;

use crate::support::{assert_refused, cases, duel, parse_with, preset, threads};

/// A table for a goal of 6 that holds at 2 and from 4 on.
fn table() -> String {
    tabulate(6, |_, _, turn, _| Ok(turn == 1 || turn == 3)).unwrap()
}

fn load(text: &str) -> Result<Vec<Pair>> {
    let rules = "base = 'pig'\ndice = 'd4'\ngoal = 6\nfirst = 'p.csv'";
    let rules = parse_with(&Pig::default(), rules, &[("p.csv", text)])?;
    Ok(duel(&rules, &["p.csv", "hold:1"]).pairs)
}

#[test]
fn a_table_has_a_row_of_ranges_for_each_pair_of_banks() {
    let table = tabulate(3, |me, them, turn, goal| Ok(me + them + turn == goal - 1)).unwrap();
    let rows = "3,0,0,1..1\n3,0,1,2..2\n3,0,2,1..2\n3,1,0,never\n3,1,1,1..1\n3,1,2,1..1\n\
                3,2,0,never\n3,2,1,never\n3,2,2,never\n";
    assert_eq!(table, format!("goal,me,them,hold\n{rows}"));
    assert_refused(tabulate(501, |_, _, _, _| Ok(true)), "limit of a goal of 500");
}

#[test]
fn the_best_policy_is_not_a_threshold() {
    let options = SolveOptions { policy: true, ..SolveOptions::default() };
    let policy = Pig::default().solve(&preset("pig", 100), &options, &threads(1)).unwrap().policy;
    let policy = policy.unwrap();
    assert_eq!(policy.lines().count(), 10_001);
    assert!(policy.contains("\n100,41,49,22..26"));
}

#[test]
fn a_table_as_spreadsheets_save_it_is_the_same_strategy() {
    let table = table();
    let by_row = |change: &dyn Fn(Vec<&str>) -> String| -> String {
        table.lines().map(|line| change(line.split(',').collect()) + "\n").collect()
    };
    let (headings, rows) = table.split_once('\n').unwrap();
    for saved in [
        table.replace(',', ";"),
        table.replace(',', "\t"),
        table.replace(',', " , "),
        table.to_uppercase(),
        table.replace(',', ";").replace("\n6;", "\n6,0E+00;"),
        tabulate(7, |_, _, _, _| Ok(true)).unwrap() + &table,
        format!("\u{feff}{table}"),
        format!("My strategy; the best,,,\n,,,\n\n{}\n,,,\n", table.replace('\n', "\n,,,\n")),
        format!("sep=;\n{}", table.replace(',', ";")),
        format!("{headings}\n# reversed\n{}", rows.lines().rev().collect::<Vec<_>>().join("\n")),
        table.replace("\n6,", "\n6.00,"),
        table.replace("4..5", "4.."),
        table.replace("4..5", "4..4 5..99 200..300"),
        table.replace("..", "…"),
        by_row(&|cells| format!("\"{}\"", cells.join("\",\""))),
        by_row(&|cells| format!(",{},note,{},{},{}", cells[3], cells[2], cells[1], cells[0])),
    ] {
        assert_eq!(load(&saved).unwrap(), load(&table).unwrap(), "{saved}");
    }
    assert_ne!(load(&table.replace("4..5", "4..4")).unwrap(), load(&table).unwrap());
}

#[test]
fn a_table_with_gaps_or_for_another_goal_is_refused_with_the_place() {
    let row = "6,0,1,2..2 4..5\n";
    for (changed, words) in [
        ("", "p.csv: it has no row for me = 0, them = 1"),
        ("7,0,1,never\n", "no row for me = 0, them = 1"),
        ("\n\n6,0,0,never\n", "row 5: me = 0, them = 0 has a row already"),
        ("6,0,6,never\n", "row 3: a bank must be below the goal of 6"),
        ("6,0.5,1,never\n", "row 3: `me` must be a whole number, not `0.5`"),
        ("6,0,,never\n", "row 3: `them` must be a whole number"),
        ("6,0,1,\n", "row 3: `hold` must be rising ranges"),
        ("6,0,1,2\n", "write 21.. for 21 or more"),
        ("6,0,1,0..2\n", "rising ranges"),
        ("6,0,1,3..2\n", "rising ranges"),
        ("6,0,1,1..2 2..3\n", "rising ranges"),
    ] {
        assert_refused(load(&table().replace(row, changed)), words);
    }
    let other_goal = table().replace("\n6,", "\n\"1,000\",");
    assert_refused(
        load(&other_goal),
        "p.csv: row 2: it is for a goal of 1000, and this game's is 6",
    );
    assert_refused(load("a,b\n1,2\n"), "no row with the headings");
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_damaged_table_loads_or_is_refused_by_name(at in 0..400usize, noise in "[0-9.,;\" \n…é-]{0,12}") {
        let mut text = table();
        text.insert_str(at, &noise);
        match load(&text) {
            Ok(pairs) => prop_assert!((0.0..=1.0).contains(&pairs[1].first_wins)),
            Err(error) => prop_assert!(error.message().contains("p.csv")),
        }
    }
}
