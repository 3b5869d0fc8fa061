//! What all charts share.
//!
//! A chart is as wide as its place on the page, and its text never shrinks: horizontal positions
//! are percentages and vertical ones are pixels. The stylesheet chooses among labels that were laid
//! out for different widths.

use astragal_core::text::printable;
use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

/// The least widths of a plot, in pixels, by the names under which the stylesheet knows them.
pub const WIDTHS: [(&str, f64); 3] = [("narrow", 190.0), ("medium", 340.0), ("wide", 600.0)];

/// The height of a line of labels.
pub const LINE: f64 = 20.0;

const LONGEST_LABEL: usize = 18;

/// A chart with its axes.
pub struct Plot<'a> {
    /// What a screen reader says.
    pub description: String,
    /// The names of the vertical and the horizontal axis.
    pub titles: [&'a str; 2],
    pub height: f64,
    /// The labels on the left, each with its distance from the top.
    pub left: Vec<(f64, String)>,
    /// The labels below, each with its share of the width. Those that do not fit are left out.
    pub below: Vec<(f64, String)>,
    /// Whether those are names, which are slanted if that lets more of them fit.
    pub named: bool,
}

impl Plot<'_> {
    pub fn draw(&self, marks: Markup) -> Markup {
        let gutter = widest(&self.left) + 8.0;
        let fits = |width| widest(&self.below) * self.below.len() as f64 <= width;
        let slanted = self.named && !fits(WIDTHS[0].1);
        let foot = LINE + if slanted { (widest(&self.below) * 0.7).round() } else { 0.0 };
        html! {
            @if !self.titles[0].is_empty() { p.axis-title { (printable(self.titles[0])) } }
            .plot {
                svg.gutter width=(gutter) height=(self.height) aria-hidden="true" {
                    @for (y, label) in &self.left {
                        text x=(gutter - 7.0) y=(pixels(*y + 4.0)) { (clipped(label)) }
                    }
                }
                .field {
                    svg width="100%" height=(self.height + foot) role="img" {
                        title { (printable(&self.description)) }
                        (marks)
                        @for (name, width) in WIDTHS {
                            g class={ "labels only-" (name) } { (self.labels(width, slanted)) }
                        }
                    }
                    @if !self.titles[1].is_empty() {
                        p.axis-title.across { (printable(self.titles[1])) }
                    }
                }
            }
        }
    }

    fn labels(&self, width: f64, slanted: bool) -> Markup {
        let room = if slanted { 14.0 } else { widest(&self.below) + 8.0 };
        html! {
            @for (x, label) in thinned(&self.below, room / width) {
                @if slanted {
                    svg x=(percent(*x)) y=(self.height + 10.0) {
                        text.slanted transform="rotate(-45)" { (clipped(label)) }
                    }
                } @else {
                    text x=(percent(*x)) y=(self.height + 16.0) { (clipped(label)) }
                }
            }
        }
    }
}

/// Every label, every second, every fifth or the like, so that they stand `room` apart.
pub fn thinned(labels: &[(f64, String)], room: f64) -> Vec<&(f64, String)> {
    let reach = labels.first().zip(labels.last()).map_or(0.0, |(a, b)| (b.0 - a.0).abs());
    let crowding = room * labels.len().saturating_sub(1) as f64 / reach;
    let stride = crate::page::round_step(crowding.max(1.0)) as usize;
    let mut kept: Vec<_> = labels.iter().step_by(stride.max(1)).collect();
    kept.dedup_by(|next, last| (next.0 - last.0).abs() < room * 0.99);
    kept
}

/// About how many pixels a label takes.
pub fn text_width(label: &str) -> f64 {
    clipped(label).width() as f64 * 7.0
}

fn widest(labels: &[(f64, String)]) -> f64 {
    labels.iter().map(|(_, label)| text_width(label)).fold(0.0, f64::max)
}

/// A long label's end, which is where paths and keys differ.
fn clipped(label: &str) -> String {
    let label = printable(label);
    match label.char_indices().nth_back(LONGEST_LABEL - 1) {
        Some((start, _)) if start > 0 => format!("…{}", &label[start..]),
        _ => label.into(),
    }
}

pub fn percent(share: f64) -> String {
    format!("{}%", (share * 1e4).round() / 100.0)
}

pub fn pixels(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}

/// Lines across the plot at the heights of its left labels.
pub fn gridlines(left: &[(f64, String)]) -> Markup {
    html! { @for (y, _) in left { line.gridline x2="100%" y1=(pixels(*y)) y2=(pixels(*y)) {} } }
}
