//! The fixed-point form in which measures are summed.

/// A measure, rounded to a whole number of millionths.
pub(crate) type Millionths = i64;

/// The number 1.
pub(crate) const ONE: Millionths = 1_000_000;

/// The greatest size that a measure may have, on either side of zero.
pub(crate) const MEASURE_LIMIT: f64 = 1e12;

/// Whether `value` may be a measure. NaN may not.
#[inline]
pub(crate) fn in_range(value: f64) -> bool {
    value.abs() <= MEASURE_LIMIT
}

/// Rounds a `value` that is [`in_range`].
#[inline]
pub(crate) fn round(value: f64) -> Millionths {
    // Scaling the fraction alone keeps large whole numbers exact.
    let whole = value as i64;
    let fraction = (value - whole as f64) * ONE as f64;
    whole * ONE + (fraction + 0.5_f64.copysign(fraction)) as i64
}

/// The nearest `f64`. Whatever [`round`] returns comes back from it unchanged.
pub(crate) fn to_f64(value: Millionths) -> f64 {
    if value.unsigned_abs() < 1 << f64::MANTISSA_DIGITS {
        value as f64 / ONE as f64
    } else {
        (value / ONE) as f64 + (value % ONE) as f64 / ONE as f64
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn rounds_to_the_nearest_millionth() {
        let values = [0.1, -0.1, 2.000_000_4, 2.000_000_6, -2.000_000_6, 999_999_999_999.0];
        let rounded = [100_000, -100_000, 2_000_000, 2_000_001, -2_000_001, 999_999_999_999 * ONE];
        assert_eq!(values.map(round), rounded);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 20_000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default()
        })]

        #[test]
        fn survives_a_saved_file(digits in -1.0..1.0_f64, power in -6..=12) {
            let rounded = round(digits * 10_f64.powi(power));
            prop_assert_eq!(round(to_f64(rounded)), rounded);
        }
    }
}
