//! Anderson acceleration (Anderson, 1965) of a search for `x = f(x)`.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

/// How many earlier steps are drawn on.
const MEMORY: usize = 30;

/// Blends the latest values of `f` so that their residuals, `f(x) - x`, cancel as well as they can.
#[derive(Default)]
pub struct Anderson {
    /// The newest first.
    history: VecDeque<Step>,
}

#[derive(Clone)]
struct Step {
    value: Vec<f64>,
    residual: Vec<f64>,
}

impl Anderson {
    /// The `x` to try next, kept within `range`, now that `f(x)` is known to be `value`.
    pub fn next(&mut self, x: &[f64], value: Vec<f64>, range: RangeInclusive<f64>) -> Vec<f64> {
        let residual = value.iter().zip(x).map(|(value, x)| value - x).collect();
        self.history.truncate(MEMORY);
        self.history.push_front(Step { value, residual });
        let mut best = self.history[0].clone();
        for direction in self.directions() {
            best.remove(&direction);
        }
        best.value.into_iter().map(|x| x.clamp(*range.start(), *range.end())).collect()
    }

    /// The changes from step to step, with orthogonal residuals (modified Gram-Schmidt).
    fn directions(&self) -> Vec<Step> {
        let mut directions: Vec<Step> = Vec::new();
        for (newer, older) in self.history.iter().zip(self.history.iter().skip(1)) {
            let mut change = newer.clone();
            change.subtract(1.0, older);
            let size = change.dot(&change);
            directions.iter().for_each(|direction| change.remove(direction));
            // What is left of a change that the newer ones explain is only noise.
            if change.dot(&change) > size * 1e-12 + f64::MIN_POSITIVE {
                directions.push(change);
            }
        }
        directions
    }
}

impl Step {
    fn dot(&self, other: &Self) -> f64 {
        self.residual.iter().zip(&other.residual).map(|(a, b)| a * b).sum()
    }

    fn subtract(&mut self, times: f64, other: &Self) {
        let mine = self.value.iter_mut().chain(&mut self.residual);
        mine.zip(other.value.iter().chain(&other.residual)).for_each(|(a, b)| *a -= times * b);
    }

    /// Moves along `direction` until the residual has no part in it.
    fn remove(&mut self, direction: &Self) {
        self.subtract(self.dot(direction) / direction.dot(direction), direction);
    }
}
