//! A measure's histogram, regrouped into bars of one round width.

use astragal_results::{Bin, MeasureFigures};

use super::{Span, round_step};
use crate::figures::{Digits, Estimate, plain};

/// The share of games that a long tail may hold and still be left off the chart.
const TAIL: f64 = 0.005;

pub struct Distribution {
    pub name: String,
    /// Each bar's share of the games.
    pub shares: Vec<f64>,
    pub mean: Option<Estimate>,
    /// Where the first bar starts.
    start: f64,
    step: f64,
    whole: bool,
    /// The shares of the games that lie off the chart, to the left and to the right.
    tails: [f64; 2],
}

impl Distribution {
    /// With about `most` bars or fewer, or `None` if no game reported the measure.
    pub fn of(name: &str, measure: &MeasureFigures, most: usize) -> Option<Self> {
        let usable = |bin: &&Bin| bin.count > 0 && bin.from <= bin.to && bin.to - bin.from < 1e18;
        let bins: Vec<_> = measure.histogram.iter().filter(usable).collect();
        let total: f64 = bins.iter().map(|bin| bin.count as f64).sum();
        let whole = bins.iter().all(|bin| bin.from.fract() == 0.0 && bin.to.fract() == 0.0);
        let span = body(&bins, total, whole, most)?;
        let step = round_step(((span.max - span.min) / most as f64).max(least_step(span, whole)));
        let start = (span.min / step + 1e-9).floor() * step;
        let bars = (((span.max - start) / step + 1e-9) as usize).min(most + 1) + 1;
        let (name, mean, shares) = (name.into(), Estimate::of_measure(measure), vec![0.0; bars]);
        let mut chart = Self { name, shares, mean, start, step, whole, tails: [0.0; 2] };
        bins.iter().for_each(|bin| chart.spread(bin, bin.count as f64 / total));
        Some(chart)
    }

    /// Shares out a bin's games among the bars that it overlaps.
    fn spread(&mut self, bin: &Bin, share: f64) {
        let grain = if self.whole { 1.0 } else { 1e-6 };
        let covered = Span { min: bin.from, max: bin.to + grain };
        let edges = (0..=self.shares.len()).map(|bar| covered.share(self.edge(bar) - grain * 1e-9));
        let before: Vec<_> = edges.collect();
        for (bar, pair) in self.shares.iter_mut().zip(before.windows(2)) {
            *bar += share * (pair[1] - pair[0]);
        }
        self.tails[0] += share * before[0];
        self.tails[1] += share * (1.0 - before[self.shares.len()]);
    }

    fn edge(&self, bar: usize) -> f64 {
        self.start + self.step * bar as f64
    }

    /// Where `value` lies across the chart, from 0 to 1. A whole number is amid its own bar.
    pub fn place(&self, value: f64) -> f64 {
        let span = Span { min: self.start, max: self.edge(self.shares.len()) };
        span.share(value + if self.whole { 0.5 } else { 0.0 })
    }

    /// Round values to label, at most about `most` of them.
    pub fn ticks(&self, most: usize) -> Vec<f64> {
        let end = self.edge(self.shares.len()) - if self.whole { 1.0 } else { 0.0 };
        let step = round_step(((end - self.start) / most as f64).max(self.step));
        let first = (self.start / step - 1e-9).ceil();
        let ticks = (0..=most).map(|index| (first + index as f64) * step);
        ticks.take_while(|tick| *tick <= end + step * 1e-9).collect()
    }

    /// The values that a bar holds.
    pub fn label(&self, bar: usize) -> String {
        let (from, to) = (self.edge(bar), self.edge(bar + 1) - if self.whole { 1.0 } else { 0.0 });
        if from == to { plain(from) } else { format!("{} to {}", plain(from), plain(to)) }
    }

    /// Says which games lie off the chart, if any do.
    pub fn left_out(&self) -> Option<String> {
        let percent = |share| Digits::percent(1).value(share);
        let [below, above] = self.tails.map(|share| (share > 1e-9).then(|| percent(share)));
        let (start, end) = (plain(self.start), plain(self.edge(self.shares.len())));
        let below = below.map(|share| format!("{share} of games under {start}"));
        let above = above.map(|share| format!("{share} of games at {end} or more"));
        let tails: Vec<_> = below.into_iter().chain(above).collect();
        (!tails.is_empty()).then(|| format!("Not drawn: {}.", tails.join(", and ")))
    }
}

/// The values to chart: all of them, unless thin tails would squeeze the rest.
fn body(bins: &[&Bin], total: f64, whole: bool, most: usize) -> Option<Span> {
    let past_tail = |seen: &mut f64, bin: &Bin| {
        *seen += bin.count as f64;
        *seen > total * TAIL
    };
    let (mut below, mut above) = (0.0, 0.0);
    let low = bins.iter().find(|bin| past_tail(&mut below, bin))?;
    let high = bins.iter().rfind(|bin| past_tail(&mut above, bin))?;
    let all = Span::of(bins.iter().flat_map(|bin| [bin.from, bin.to]));
    if whole && all.max - all.min < most as f64 / 2.0 {
        return Some(all);
    }
    let body = Span::of([low.from, high.to]);
    let slack = (body.max - body.min) / 4.0;
    Some(Span {
        min: if body.min - all.min > slack { body.min } else { all.min },
        max: if all.max - body.max > slack { body.max } else { all.max },
    })
}

/// The narrowest bar that makes sense.
fn least_step(span: Span, whole: bool) -> f64 {
    if whole { 1.0 } else { (span.max.abs() / 1000.0).max(1e-6) }
}
