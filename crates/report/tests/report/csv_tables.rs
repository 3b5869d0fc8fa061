use std::path::Path;

use astragal_report::{Cell, Format, Table};

use crate::samples::{self, KINDS, document, shown};

fn records(csv: &str) -> Vec<csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(csv.as_bytes());
    reader.records().map(Result::unwrap).collect()
}

#[test]
fn every_kind_has_the_columns_it_had() {
    let tables = KINDS.map(|kind| shown(&samples::of(kind, "dragon"), Format::Csv));
    insta::assert_snapshot!(tables.join("\n"));
}

#[test]
fn a_sweep_has_a_typed_row_for_each_point() {
    let table = Table::of(&document(&samples::sweep("dragon", &[3, 2])));
    assert_eq!(table.columns()[..5], ["dragon.a", "dragon.b", "won", "won_low", "won_high"]);
    assert_eq!(table.rows().len(), 6);
    assert_eq!(table.rows()[3][..3], [Cell::Whole(2), Cell::Whole(2), Cell::Number(0.5)]);
}

#[test]
fn formulas_stay_text() {
    for name in ["=1+1", "+1+1", "-1+1", "@SUM(1+1)", " =1+1", "\t=1+1", "a;=1+1", "a,\"=1+1"] {
        for kind in KINDS {
            let records = records(&shown(&samples::of(kind, name), Format::Csv));
            let fields = records.iter().flatten().flat_map(|field| field.split(';'));
            let named: Vec<_> = fields.filter(|field| field.contains("1+1")).collect();
            assert!(!named.is_empty(), "{kind} lost {name}");
            for field in named {
                assert!(!field.trim_start().starts_with(['=', '+', '-', '@']), "{kind}: {field}");
            }
        }
    }
}

#[test]
fn negative_numbers_stay_numbers() {
    let mut json = samples::impact("dragon");
    json["seed"] = (-7).into();
    json["effects"][0]["to"] = (-1).into();
    let row = &records(&shown(&json, Format::Csv))[1];
    assert_eq!([&row[2], &row[3], &row[10]], ["-1", "-0.12", "-7"]);
}

#[test]
fn the_table_itself_keeps_text_as_it_was_written() {
    let table = Table::of(&document(&samples::simulation("=1+1", 0.6)));
    assert_eq!(table.rows()[1][1], Cell::Text("=1+1".into()));
}

#[test]
fn no_two_columns_share_a_name() {
    let table = Table::of(&document(&samples::sweep("games", &[2])));
    let games = table.columns().iter().filter(|name| ["games", "games_2"].contains(&name.as_str()));
    assert_eq!(games.count(), 2);
}

#[test]
fn formats_come_from_names_and_extensions() {
    for format in Format::ALL {
        assert_eq!(format.to_string().to_uppercase().parse::<Format>().unwrap(), format);
    }
    assert_eq!(Format::of_path(Path::new("a.b/Report.HTM")).unwrap(), Format::Html);
    assert_eq!(Format::of_path(Path::new("notes.txt")).unwrap(), Format::Text);
    for name in ["report.pdf", "json"] {
        assert!(Format::of_path(Path::new(name)).unwrap_err().message().contains(name));
    }
}
