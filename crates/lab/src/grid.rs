use astragal_core::{Error, Result, text};
use astragal_rules::{Design, Setting};
use indexmap::IndexMap;
use serde_json::Value;

use crate::vary::{MOST_VALUES, Vary};

/// Every combination of the values of some rules.
pub(crate) struct Grid {
    /// Each key in its own spelling, with typed values.
    pub axes: IndexMap<String, Vec<Value>>,
}

impl Grid {
    pub fn new(design: &Design, vary: &[Vary]) -> Result<Self> {
        if vary.is_empty() {
            return Err(Error::input("there is nothing to vary").help("add `--vary KEY=VALUES`"));
        }
        let mut axes = IndexMap::new();
        for Vary { key, values } in vary {
            if !(1..=MOST_VALUES).contains(&values.len()) {
                let most = text::grouped(MOST_VALUES as u64);
                return Err(Error::input(format!("`{key}` needs from 1 to {most} values")));
            }
            let clean = |value: &Value| design.clone().apply(&Setting::new(key, value.clone()));
            let settings = values.iter().map(clean).collect::<Result<Vec<_>>>()?;
            let key = settings[0].key.clone();
            let values = settings.into_iter().map(|setting| setting.value).collect();
            if axes.insert(key.clone(), values).is_some() {
                return Err(Error::input(format!("`{key}` is varied twice"))
                    .help("give all its values in one list"));
            }
        }
        Ok(Self { axes })
    }

    /// The settings that take, on each axis, the value at the given place.
    pub fn settings(&self, places: &[usize]) -> Vec<Setting> {
        let axes = self.axes.iter().zip(places);
        axes.map(|((key, values), &place)| Setting::new(key, values[place].clone())).collect()
    }

    /// The places of the combination with this `index`. The last axis changes fastest.
    pub fn places(&self, mut index: usize) -> Vec<usize> {
        let mut places = vec![0; self.axes.len()];
        for (place, values) in places.iter_mut().zip(self.axes.values()).rev() {
            (index, *place) = (index / values.len(), index % values.len());
        }
        places
    }
}

/// How many combinations there are, or `usize::MAX` if more.
pub(crate) fn size(vary: &[Vary]) -> usize {
    vary.iter().fold(1, |size, axis| size.saturating_mul(axis.values.len()))
}
