use astragal_report::{Format, html, render};
use astragal_results::{Document, Simulation};
use serde_json::Value;

use crate::samples::{self, KINDS, context, document, shown};

fn every_sample(name: &str) -> impl Iterator<Item = Document> {
    let sweeps = [&[4][..], &[2, 2, 2]].map(|sizes| samples::sweep(name, sizes));
    let kinds = KINDS.map(|kind| samples::of(kind, name));
    kinds.into_iter().chain(sweeps).map(|json| document(&json))
}

/// What stands between each `<` and its `>`.
fn tags(markup: &str) -> impl Iterator<Item = &str> {
    markup.split('<').skip(1).map(|rest| rest.split_once('>').map_or(rest, |(tag, _)| tag))
}

fn simulation(won: f64) -> Simulation {
    serde_json::from_value(samples::simulation("dragon", won)).unwrap()
}

#[test]
fn markup_in_names_stays_text() {
    let name = r#""><img src=x></title></style><u>x</u>"#;
    for document in every_sample(name) {
        let file = render(&document, Format::Html, &context(name));
        assert!(!file.contains("<img") && !file.contains("<u>"));
        assert!(file.contains("&lt;u&gt;x&lt;/u&gt;"));
        assert_eq!(file.matches("</style>").count(), 1);
    }
}

#[test]
fn a_file_needs_nothing_else_and_holds_the_rules_and_the_command() {
    for document in every_sample("dragon") {
        let file = render(&document, Format::Html, &context("raid"));
        for outside in ["<script", "src=", "href=", "url(", "@import", "://"] {
            assert!(!file.contains(outside), "{outside}");
        }
        assert!(file.starts_with("<!DOCTYPE html>") && file.contains(html::STYLESHEET));
        assert!(file.contains("count = 4") && file.contains("<code>astragal "));
    }
}

#[test]
fn fragments_suit_a_strict_policy_and_name_their_charts() {
    for document in every_sample("dragon") {
        for fragment in [html::report(&document, &context("raid")), html::charts(&document)] {
            assert!(fragment.starts_with(r#"<div class="astragal">"#));
            let tags: Vec<_> = tags(&fragment).collect();
            for tag in &tags {
                assert!(
                    !["style", "script", " id="].iter().any(|word| tag.contains(word)),
                    "{tag}"
                );
            }
            let charts: Vec<_> =
                tags.windows(2).filter(|t| t[0].contains("role=\"img\"")).collect();
            assert!(!charts.is_empty() && charts.iter().all(|tags| tags[1] == "title"));
        }
    }
}

#[test]
fn the_stylesheet_styles_nothing_outside_its_class() {
    let selectors =
        html::STYLESHEET.lines().filter_map(|line| Some(line.split_once('{')?.0.trim()));
    let rules: Vec<_> = selectors.filter(|selector| !selector.starts_with('@')).collect();
    assert!(rules.len() > 50);
    for rule in rules {
        let outside_brackets = String::from_iter(rule.split(['(', ')']).step_by(2));
        assert!(outside_brackets.split(',').all(|s| s.trim().starts_with(".astragal")), "{rule}");
    }
}

#[test]
fn outcomes_carry_their_name_and_an_example_if_there_is_one() {
    let chart = html::outcomes(&simulation(0.6), None);
    assert!(chart.contains(r#"data-outcome="won" data-example="1""#));
    assert!(chart.contains(r#"data-outcome="dragon" data-example="3""#));
    assert!(chart.contains(r#"data-outcome="unfinished">"#));
    assert!(chart.contains(r#"x="0%" y="3" width="60%""#), "the bar is as long as the rate");
    assert!(chart.contains(r#"x1="59.04%" x2="60.96%""#), "the whisker spans the interval");
}

#[test]
fn a_baseline_is_drawn_but_offers_no_examples() {
    let chart = html::outcomes(&simulation(0.45), Some(&simulation(0.6)));
    assert!(chart.contains("45.0%") && chart.contains("60.0%"));
    assert_eq!(chart.matches(r#"data-outcome="won""#).count(), 1);
}

#[test]
fn each_measure_has_its_distribution_and_its_mean_under_each_outcome() {
    let file = shown(&samples::simulation("dragon", 0.6), Format::Html);
    for measure in ["turns", "dragon.survivors", "scout.survivors"] {
        assert!(file.contains(&format!("The share of games at each value of {measure}")));
    }
    assert!(file.contains("<title>2: 30.0% of games</title>"));
    assert!(file.contains("<title>the raid succeeds 2.86 ±0.06</title>"));
}

#[test]
fn a_sweep_draws_every_point_whatever_its_keys() {
    let file = |sizes: &[usize]| shown(&samples::sweep("k", sizes), Format::Html);
    assert!(file(&[4]).contains("<title>65.0% (64.0–66.0%) at 2</title>"));
    for sizes in [&[3, 4][..], &[2, 3, 4], &[13, 2, 2], &[2; 6]] {
        let last = sizes.iter().zip('a'..).map(|(size, key)| format!("k.{key}={size}"));
        let tip = format!("at {}</title>", Vec::from_iter(last).join(", "));
        assert!(file(sizes).contains(&tip), "{tip}");
    }
}

#[test]
fn a_sweep_over_names_has_bars_and_no_lines() {
    let mut json = samples::sweep("k", &[2]);
    for (point, name) in ["calm", "wild"].into_iter().enumerate() {
        json["points"][point]["settings"]["k.a"] = Value::from(name);
    }
    let charts = html::charts(&document(&json));
    assert!(charts.contains("<title>wild 50.0%") && !charts.contains("<polyline"));
}

#[test]
fn maps_put_values_in_their_places() {
    let solution = shown(&samples::solution("hold:20"), Format::Html);
    assert!(solution.contains("<title>0 against 1: hold at 2</title>"));
    assert!(solution.contains("roll for the goal"));
    let duel = shown(&samples::duel("mine.csv", 3), Format::Html);
    assert!(duel.contains("hold:12, going first, beats hold:10 in 53.40%"));
}
