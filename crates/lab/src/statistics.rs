//! Intervals and tests.
//!
//! The intervals use only arithmetic and square roots, which round alike on every processor.

use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::function::erf::erfc;

/// The chance of error that intervals and tests allow.
const ALPHA: f64 = 0.05;

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// A figure, with its 95% interval if there are enough games for one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub value: f64,
    pub interval: Option<(f64, f64)>,
}

impl Estimate {
    pub fn low(&self) -> Option<f64> {
        self.interval.map(|(low, _)| low)
    }

    pub fn high(&self) -> Option<f64> {
        self.interval.map(|(_, high)| high)
    }

    pub fn half_width(&self) -> f64 {
        self.interval.map_or(f64::INFINITY, |(low, high)| (high - low) / 2.0)
    }
}

/// The score interval of a rate (Wilson, 1927).
pub(crate) fn wilson_interval(count: u64, games: u64) -> (f64, f64) {
    let (k, n) = (count as f64, games as f64);
    let centre = (k + Z * Z / 2.0) / (n + Z * Z);
    let half = Z * (k * (n - k) / n + Z * Z / 4.0).sqrt() / (n + Z * Z);
    let low = if count == 0 { 0.0 } else { centre - half };
    (low, if count == games { 1.0 } else { centre + half })
}

/// The adjusted Wald interval of a difference of paired rates (Bonett and Price, 2012).
pub(crate) fn paired_rate_interval(gained: u64, lost: u64, games: u64) -> (f64, f64) {
    let n = games as f64 + 2.0;
    let (up, down) = ((gained as f64 + 1.0) / n, (lost as f64 + 1.0) / n);
    let centre = up - down;
    let half = Z * ((up + down - centre * centre) / n).sqrt();
    ((centre - half).max(-1.0), (centre + half).min(1.0))
}

/// The p-value of McNemar's test (1947) of paired rates, with Edwards's continuity correction.
pub(crate) fn mcnemar(gained: u64, lost: u64) -> f64 {
    match gained.abs_diff(lost) {
        0 => 1.0,
        gap => erfc((gap - 1) as f64 / (2.0 * (gained + lost) as f64).sqrt()),
    }
}

/// Student's interval around `value`, for at least one degree of `freedom`.
pub(crate) fn student_interval(value: f64, error: f64, freedom: u64) -> (f64, f64) {
    let half = student_percentile(freedom) * error;
    (value - half, value + half)
}

/// The p-value of Student's test that `value` differs from zero.
pub(crate) fn student_test(value: f64, error: f64, freedom: u64) -> f64 {
    if value == 0.0 {
        return 1.0;
    }
    // Beyond this the distribution barely changes, and its series converges slowly.
    let freedom = freedom.min(10_000) as f64;
    if error == 0.0 {
        // Every game moved alike, which the sign test can judge.
        return 0.5_f64.powf(freedom);
    }
    StudentsT::new(0.0, 1.0, freedom).map_or(1.0, |t| 2.0 * t.sf((value / error).abs()))
}

/// The 97.5th percentile of Student's t, to five decimals or better.
fn student_percentile(freedom: u64) -> f64 {
    const FEW: [f64; 10] = [
        12.706_204_736,
        4.302_652_730,
        3.182_446_305,
        2.776_445_105,
        2.570_581_836,
        2.446_911_851,
        2.364_624_252,
        2.306_004_135,
        2.262_157_163,
        2.228_138_852,
    ];
    if freedom <= FEW.len() as u64 {
        return FEW[freedom.saturating_sub(1) as usize];
    }
    // Abramowitz and Stegun (1964), formula 26.7.5.
    const S: f64 = Z * Z;
    const TERMS: [f64; 4] = [
        (S + 1.0) / 4.0,
        ((5.0 * S + 16.0) * S + 3.0) / 96.0,
        (((3.0 * S + 19.0) * S + 17.0) * S - 15.0) / 384.0,
        ((((79.0 * S + 776.0) * S + 1482.0) * S - 1920.0) * S - 945.0) / 92160.0,
    ];
    Z * (1.0 + TERMS.iter().rev().fold(0.0, |rest, term| (rest + term) / freedom as f64))
}

/// The ranks, among `count` values, between which the quantile at `share` lies.
///
/// With too few values they fall outside `1..=count`.
pub(crate) fn rank_interval(share: f64, count: u64) -> (u64, u64) {
    let centre = share * count as f64;
    let half = Z * (centre * (1.0 - share)).sqrt();
    ((centre + 0.5 - half).floor() as u64, (centre + 0.5 + half).ceil() as u64)
}

/// The greatest p-value that counts as real when all of `p_values` are tested (Holm, 1979).
pub(crate) fn holm_threshold(mut p_values: Vec<f64>) -> Option<f64> {
    p_values.sort_by(f64::total_cmp);
    let untested = (1..=p_values.len()).rev();
    let passed = p_values.into_iter().zip(untested).take_while(|&(p, n)| p * n as f64 <= ALPHA);
    passed.last().map(|(p, _)| p)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_near(found: (f64, f64), known: (f64, f64), within: f64) {
        assert!((found.0 - known.0).abs().max((found.1 - known.1).abs()) <= within, "{found:?}");
    }

    /// The examples of Newcombe (1998).
    #[test]
    fn wilson_intervals_are_the_published_ones() {
        assert_near(wilson_interval(81, 263), (0.2553, 0.3662), 5e-5);
        assert_near(wilson_interval(15, 148), (0.0624, 0.1605), 5e-5);
        assert_near(wilson_interval(0, 20), (0.0, 0.1611), 5e-5);
        assert_near(wilson_interval(1, 29), (0.0061, 0.1718), 5e-5);
    }

    #[test]
    fn a_rate_of_none_or_all_lies_in_its_interval() {
        for games in 1..500 {
            assert_eq!((wilson_interval(0, games).0, wilson_interval(games, games).1), (0.0, 1.0));
            assert_eq!(paired_rate_interval(games, 0, games).1, 1.0);
            assert_eq!(paired_rate_interval(0, games, games).0, -1.0);
        }
    }

    /// The example of Fagerland, Lydersen and Laake (2013, 2014).
    #[test]
    fn paired_rates_give_the_published_figures() {
        assert_near(paired_rate_interval(1, 7, 21), (-0.508, -0.013), 5e-4);
        assert_near((mcnemar(1, 7), mcnemar(7, 1)), (0.0771, 0.0771), 5e-5);
        assert_eq!([mcnemar(0, 0), mcnemar(5, 5), mcnemar(0, 1)], [1.0; 3]);
    }

    #[test]
    fn students_percentiles_agree_with_the_distribution() {
        for freedom in (1..=40).chain([100, 1000]) {
            let t = StudentsT::new(0.0, 1.0, freedom as f64).unwrap();
            let within = if (11..30).contains(&freedom) { 3e-7 } else { 3e-9 };
            assert!((t.cdf(student_percentile(freedom)) - 0.975).abs() < within, "{freedom}");
        }
        assert_near(student_interval(10.0, 2.0, u64::MAX), (6.080_072, 13.919_928), 1e-6);
    }

    #[test]
    fn students_test_gives_the_tabled_tails() {
        let tails = (student_test(-2.0 * 3.169, 2.0, 10), student_test(3.291, 1.0, 1 << 40));
        assert_near(tails, (0.01, 0.001), 1e-5);
    }

    #[test]
    fn differences_that_never_vary_are_judged_by_their_signs() {
        assert_eq!([student_test(1.0, 0.0, 1), student_test(-1.0, 0.0, 5)], [0.5, 1.0 / 32.0]);
        assert_eq!(student_test(0.0, 0.0, 100), 1.0);
    }

    #[test]
    fn the_median_of_a_hundred_lies_between_the_tabled_ranks() {
        assert_eq!(rank_interval(0.5, 100), (40, 61));
        assert_eq!(rank_interval(0.9, 1000), (881, 920));
        assert_eq!(rank_interval(0.5, 3), (0, 4));
    }

    #[test]
    fn holm_stops_at_the_first_that_fails() {
        assert_eq!(holm_threshold(vec![0.04, 0.01, 0.03, 0.005]), Some(0.01));
        assert_eq!(holm_threshold(vec![0.05, 0.025]), Some(0.05));
        assert_eq!(holm_threshold(vec![0.03, 0.03]), None);
    }
}
