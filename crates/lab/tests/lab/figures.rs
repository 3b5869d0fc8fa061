//! What a simulation says of games whose values are given.

use astragal_results::{MeasureFigures, Simulation};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use crate::toy::{Toy, assert_near, run};

/// Game K measures the K-th value, and is won if K is odd.
fn simulation_of(values: &[Option<f64>]) -> Simulation {
    let given = values.to_vec();
    let toy = Toy::new(json!({}), &["x"], move |_, id, measures| {
        measures[0] = given[id.number as usize - 1];
        Ok(usize::from(id.number % 2 == 0))
    });
    run(&toy.design(), values.len() as u64)
}

fn figures_of(values: impl IntoIterator<Item = f64>) -> MeasureFigures {
    let values: Vec<_> = values.into_iter().map(Some).collect();
    simulation_of(&values).measures["x"].clone()
}

#[test]
fn a_small_sample_gives_the_textbook_figures() {
    let x = figures_of([4.0, 2.0, 9.0, 4.0, 5.0, 2.0, 9.0, 5.0]);
    assert_eq!((x.count, x.mean), (8, Some(5.0)));
    assert_near(x.sd, (52.0_f64 / 7.0).sqrt(), 1e-12);
    assert_near(x.low, 2.721_391, 1e-5);
    assert_near(x.high, 7.278_609, 1e-5);
    assert_eq!([x.p10, x.median, x.p90], [2.0, 4.0, 9.0].map(Some));
    assert_eq!((x.min, x.min_game, x.max, x.max_game), (Some(2.0), Some(2), Some(9.0), Some(3)));
    assert_eq!((x.sum.as_str(), x.sum_squares.as_str()), ("40000000", "252000000000000"));
    assert_eq!((x.by_outcome["win"].mean, x.by_outcome["loss"].mean), (6.75, 3.25));
    let bins: Vec<_> = x.histogram.iter().map(|bin| (bin.from, bin.to, bin.count)).collect();
    assert_eq!(bins, [(2.0, 2.0, 2), (4.0, 4.0, 2), (5.0, 5.0, 2), (9.0, 9.0, 2)]);
}

#[test]
fn what_cannot_be_known_is_null() {
    let one = simulation_of(&[Some(7.0)]);
    let x = &one.measures["x"];
    assert_eq!((x.mean, x.median, x.sd, x.low, x.high), (Some(7.0), Some(7.0), None, None, None));
    assert_eq!(x.by_outcome.keys().collect::<Vec<_>>(), ["win"]);

    let none = &simulation_of(&[None, None]).measures["x"];
    assert_eq!(
        (none.count, none.mean, none.p90, none.min, none.max_game),
        (0, None, None, None, None)
    );
}

#[test]
fn an_outcome_that_never_happened_has_an_upper_bound_and_no_note() {
    let loss = &simulation_of(&[None]).outcomes["loss"];
    assert_eq!((loss.count, loss.rate, loss.low, &loss.note), (0, 0.0, 0.0, &None));
    assert_near(loss.high, 0.7935, 1e-4);

    let loss = &simulation_of(&[None; 10]).outcomes["loss"];
    assert_eq!((loss.rate, loss.note.as_deref()), (0.5, Some("try again")));
    assert_eq!(loss.examples, [2, 4, 6]);
}

#[test]
fn a_measure_that_is_left_out_does_not_count() {
    let x = &simulation_of(&[None, Some(3.0), None, Some(-1.0)]).measures["x"];
    assert_eq!((x.count, x.mean, x.min_game), (2, Some(1.0), Some(4)));
}

#[test]
fn sums_lose_nothing_at_either_end_of_the_range() {
    let tenths = figures_of([0.1; 3000]);
    assert_eq!((tenths.mean, tenths.sd), (Some(0.1), Some(0.0)));

    let huge = figures_of([1e12, 1e12 - 1.0, 1e12 - 2.0].repeat(1000));
    assert_eq!(huge.mean, Some(1e12 - 1.0));
    assert_near(huge.sd, (2000.0_f64 / 2999.0).sqrt(), 1e-12);

    assert_eq!(figures_of([-1e12, 0.000_003, 1e12]).mean, Some(0.000_001));
}

#[test]
fn a_large_value_that_never_varies_is_its_own_mean() {
    for games in 1..=8 {
        assert_eq!(figures_of(vec![999_999_999_999.0; games]).mean, Some(999_999_999_999.0));
    }
}

#[test]
fn percentiles_of_small_whole_numbers_are_exact() {
    let x = figures_of((-1024..=1024).map(f64::from));
    assert_eq!([x.p10, x.median, x.p90], [-820.0, 0.0, 820.0].map(Some));
    assert_eq!(x.histogram.len(), 2049);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
    })]

    #[test]
    fn any_values_give_what_plain_arithmetic_gives(
        values in prop::collection::vec(prop_oneof![
            (0..8).prop_map(f64::from),
            (-3000..3000).prop_map(f64::from),
            (-40_000..40_000).prop_map(|n| f64::from(n) / 1000.0),
        ], 2..300),
    ) {
        let x = figures_of(values.iter().copied());
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let scatter: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
        assert_near(x.mean, mean, 1e-9);
        assert_near(x.sd, (scatter / (count - 1.0)).sqrt(), 1e-9);

        let mut sorted = values.clone();
        sorted.sort_by(f64::total_cmp);
        let p90 = sorted[(values.len() * 9).div_ceil(10) - 1];
        assert_near(x.p90, p90, p90.abs() / 64.0);
        let first = |wanted| values.iter().position(|value| value == wanted).map(|at| at as u64 + 1);
        prop_assert_eq!((x.min_game, x.max_game), (first(&sorted[0]), first(sorted.last().unwrap())));
        prop_assert!(x.histogram.windows(2).all(|pair| pair[0].to < pair[1].from));
        for bin in x.histogram {
            let inside = values.iter().filter(|value| (bin.from..=bin.to).contains(value));
            prop_assert_eq!(inside.count() as u64, bin.count);
        }
    }
}
