//! Saved results may have been edited.

use astragal_report::{Format, render};
use astragal_results::Document;
use serde_json::{Value, json};

use crate::samples::{self, KINDS, context};

/// The pointer to every part of `value`, leaving out the middle of each list.
fn pointers(value: &Value, path: &str, found: &mut Vec<String>) {
    found.push(path.into());
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| pointers(field, &format!("{path}/{key}"), found));
        }
        Value::Array(items) if !items.is_empty() => {
            let last = items.len() - 1;
            pointers(&items[last], &format!("{path}/{last}"), found);
        }
        _ => {}
    }
}

fn oddities(value: &Value) -> Vec<Value> {
    match value {
        Value::Number(_) => {
            vec![json!(null), json!(0), json!(u64::MAX), json!(-1.7e308), json!(1e-300)]
        }
        Value::String(_) => vec![json!("")],
        Value::Array(items) => vec![json!([]), [&items[..], &items[..]].concat().into()],
        Value::Object(_) => vec![json!({})],
        _ => vec![],
    }
}

#[test]
fn no_edit_to_one_part_makes_a_report_fail() {
    let samples = KINDS.map(|kind| samples::of(kind, "x")).into_iter();
    for sample in samples.chain([samples::sweep("x", &[2])]) {
        let (mut paths, mut rendered) = (Vec::new(), 0);
        pointers(&sample, "", &mut paths);
        // One measure stands for them all.
        for path in paths.iter().filter(|path| !path.contains("survivors/")) {
            for oddity in oddities(sample.pointer(path).unwrap()) {
                let mut edited = sample.clone();
                *edited.pointer_mut(path).unwrap() = oddity;
                let Ok(document) = Document::from_json(&edited.to_string()) else { continue };
                for format in [Format::Text, Format::Csv, Format::Html] {
                    let report = render(&document, format, &context("raid"));
                    assert!(
                        !report.contains("NaN") && report.len() < 200_000,
                        "{path} as {format}"
                    );
                }
                rendered += 1;
            }
        }
        assert!(rendered > 20);
    }
}
