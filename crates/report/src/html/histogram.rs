use astragal_core::text::printable;
use maud::{Markup, html};

use super::plot::{LINE, Plot, gridlines, percent, pixels};
use crate::{
    figures::{Digits, Unit, plain},
    page::{Distribution, Span},
};

const HEIGHT: f64 = 130.0;

pub fn draw(chart: &Distribution) -> Markup {
    let marks = Span::of(chart.shares.iter().copied().chain([0.0])).round_marks(4);
    let scale = Span::of(marks.iter().copied());
    let y = |share: f64| HEIGHT - scale.share(share) * (HEIGHT - LINE);
    let plot = Plot {
        description: format!("The share of games at each value of {}", chart.name),
        titles: ["", ""],
        height: HEIGHT,
        left: marks.iter().map(|&mark| (y(mark), Unit::Rate.exact(mark))).collect(),
        below: chart.ticks(10).into_iter().map(|tick| (chart.place(tick), plain(tick))).collect(),
        named: false,
    };
    let slot = 1.0 / chart.shares.len() as f64;
    let width = (slot * 0.86).min(0.2);
    let bars = html! {
        (gridlines(&plot.left))
        @for (bar, &share) in chart.shares.iter().enumerate().filter(|(_, share)| **share > 1e-8) {
            @let top = y(share).min(HEIGHT - 1.0);
            rect.fill x=(percent(slot * (bar as f64 + 0.5) - width / 2.0)) y=(pixels(top))
                width=(percent(width)) height=(pixels(HEIGHT - top)) {
                title { (chart.label(bar)) ": " (Digits::percent(1).value(share)) " of games" }
            }
        }
        @if let Some(mean) = chart.mean {
            @let x = percent(chart.place(mean.value));
            line.mean x1=(x) x2=(x) y1="14" y2=(HEIGHT) {}
            text.note x=(x) y="10" { "mean " (Digits::fitting(Unit::Plain, [mean]).value(mean.value)) }
        }
    };
    html! {
        figure {
            (plot.draw(bars))
            @if let Some(note) = chart.left_out() { figcaption.aside { (printable(&note)) } }
        }
    }
}
