//! The data of charts.

/// A stretch of an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub min: f64,
    pub max: f64,
}

impl Span {
    /// From never to always.
    pub const RATES: Self = Self { min: 0.0, max: 1.0 };

    /// The least span that holds all of `values`.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let spans = values.into_iter().filter(|v| v.is_finite()).map(|v| Self { min: v, max: v });
        spans
            .reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
            .unwrap_or(Self::RATES)
    }

    /// How far along `value` lies, from 0 to 1.
    pub fn share(self, value: f64) -> f64 {
        let share = (value - self.min) / (self.max - self.min);
        if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `size`.
pub fn round_step(size: f64) -> f64 {
    let steps = (-9..=18).flat_map(|power| [1.0, 2.0, 5.0].map(|m| m * 10_f64.powi(power)));
    steps.into_iter().find(|step| *step >= size * 0.999_999).unwrap_or(size)
}
