//! The figures of a game that an experiment can aim at.

use astragal_core::{About, Error, Result, text};

use crate::statistics::Estimate;
use crate::tally::Tally;

/// The percentiles that a target may name after a measure.
const PERCENTILES: [(&str, u64); 3] = [("p10", 10), ("median", 50), ("p90", 90)];

/// A figure, by its place in one game's [`About`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Metric {
    Rate { outcome: usize },
    Mean { measure: usize },
    Percentile { measure: usize, which: usize },
}

/// The outcomes and then the measures.
pub(crate) fn names(about: &About) -> impl Iterator<Item = &String> {
    about.outcomes.iter().map(|outcome| &outcome.name).chain(&about.measures)
}

impl Metric {
    pub fn find(name: &str, about: &About) -> Option<Self> {
        let name = name.trim();
        let measure = |name| about.measures.iter().position(|known| text::same_name(known, name));
        let outcome = about.outcomes.iter().position(|known| text::same_name(&known.name, name));
        let rate = outcome.map(|outcome| Self::Rate { outcome });
        rate.or_else(|| Some(Self::Mean { measure: measure(name)? })).or_else(|| {
            let (name, ending) = name.rsplit_once('.')?;
            let which = PERCENTILES.iter().position(|(known, _)| text::same_name(known, ending))?;
            Some(Self::Percentile { measure: measure(name)?, which })
        })
    }

    pub fn named(name: &str, about: &About) -> Result<Self> {
        Self::find(name, about).ok_or_else(|| {
            Error::input(format!("`{name}` is neither an outcome nor a measure of this game"))
                .suggest(name, names(about))
        })
    }

    /// Its name as the game spells it.
    pub fn name(self, about: &About) -> String {
        match self {
            Self::Rate { outcome } => about.outcomes[outcome].name.clone(),
            Self::Mean { measure } => about.measures[measure].clone(),
            Self::Percentile { measure, which } => {
                format!("{}.{}", about.measures[measure], PERCENTILES[which].0)
            }
        }
    }

    /// The measure that must be tallied for it.
    pub fn measure(self, about: &About) -> Option<&str> {
        match self {
            Self::Rate { .. } => None,
            Self::Mean { measure } | Self::Percentile { measure, .. } => {
                Some(&about.measures[measure])
            }
        }
    }

    pub fn estimate(self, tally: &Tally) -> Option<Estimate> {
        match self {
            Self::Rate { outcome } => Some(tally.rate(outcome)),
            Self::Mean { measure } => tally.measures[measure].moments().estimate(),
            Self::Percentile { measure, which } => {
                tally.measures[measure].percentile(PERCENTILES[which].1)
            }
        }
    }
}
