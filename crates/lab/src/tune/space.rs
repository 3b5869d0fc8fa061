//! The settings that a search may try, and the moves between them.

use astragal_core::{Random, Stream};
use astragal_rules::Rules;
use rust_decimal::prelude::ToPrimitive;
use serde_json::Value;

use crate::grid::Grid;
use crate::vary::split_number;

/// For each varied rule, the place of a value in its list.
pub(super) type Spot = Vec<usize>;

/// What touching a rule at all adds to a change, where crossing its whole range adds 1.
const TOUCH: f64 = 0.25;

pub(super) struct Space {
    pub grid: Grid,
    /// For each value of each rule, how great a change it is from the starting rules.
    costs: Vec<Vec<f64>>,
    /// The spot nearest to the starting rules.
    pub home: Spot,
}

impl Space {
    pub fn new(grid: Grid, rules: &Rules) -> Self {
        let costs: Vec<Vec<f64>> =
            grid.axes.iter().map(|(key, values)| costs(values, &rules.values_at(key))).collect();
        let cheapest =
            |costs: &Vec<f64>| (0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b]));
        Self { home: costs.iter().filter_map(cheapest).collect(), costs, grid }
    }

    pub fn axes(&self) -> usize {
        self.costs.len()
    }

    /// How great a change `spot` is from the starting rules.
    pub fn change(&self, spot: &Spot) -> f64 {
        self.costs.iter().zip(spot).map(|(costs, &place)| costs[place]).sum()
    }

    /// Every spot if there are at most `count`. Otherwise home, changes of one rule alone, and a
    /// Latin hypercube (McKay, Beckman and Conover, 1979) of `count` more.
    pub fn survey(&self, count: usize, luck: &mut Stream) -> Vec<Spot> {
        const ALONE: usize = 8;
        let size = self.costs.iter().fold(1_usize, |size, axis| size.saturating_mul(axis.len()));
        if size <= count {
            return (0..size).map(|index| self.grid.places(index)).collect();
        }
        let mut spots = vec![Vec::new(); count];
        for axis in &self.costs {
            let stratum = |n| (n * axis.len() + below(axis.len(), luck)) / count;
            let mut places: Vec<usize> = (0..count).map(stratum).collect();
            for spot in &mut spots {
                spot.push(places.swap_remove(below(places.len(), luck)));
            }
        }
        spots.push(self.home.clone());
        for (axis, costs) in self.costs.iter().enumerate() {
            let places = (0..=ALONE).map(|n| n * (costs.len() - 1) / ALONE);
            spots.extend(places.map(|place| self.moved(&self.home, axis, place as isize)));
        }
        spots
    }

    /// The spots that differ from `spot` in one rule: by one place, or by going towards home.
    pub fn neighbours(&self, spot: &Spot) -> Vec<Spot> {
        let along = |axis: usize| {
            let (here, home) = (spot[axis] as isize, self.home[axis] as isize);
            let places = [home, here.midpoint(home), here - 1, here + 1];
            places.map(|place| self.moved(spot, axis, place))
        };
        (0..self.axes()).flat_map(along).collect()
    }

    /// A random spot near one of `parents`, the first of which are the likeliest.
    pub fn offspring(&self, parents: &[&Spot], luck: &mut Stream) -> Spot {
        let mut parent = || parents[below(parents.len(), luck).min(below(parents.len(), luck))];
        let (base, ahead, behind) = (parent(), parent(), parent());
        let mut spot = base.clone();
        // The gap between two good spots points along the ridge on which they lie
        // (differential evolution: Storn and Price, 1997).
        if luck.below(2) == 0 {
            let stride = luck.fraction();
            for axis in 0..self.axes() {
                let gap = ahead[axis] as f64 - behind[axis] as f64;
                let place = base[axis] as f64 + stride * gap + luck.fraction();
                spot = self.moved(&spot, axis, place.floor() as isize);
            }
        }
        for _ in 0..luck.below(3) + u32::from(spot == *base) {
            let axis = below(self.axes(), luck);
            spot = self.moved(&spot, axis, self.jump(axis, spot[axis], luck));
        }
        spot
    }

    /// Home, or a place at a distance of any order of magnitude.
    fn jump(&self, axis: usize, from: usize, luck: &mut Stream) -> isize {
        if luck.below(5) == 0 {
            return self.home[axis] as isize;
        }
        let reach = 1 << luck.below(self.costs[axis].len().ilog2() + 1);
        let distance = 1 + below(reach, luck) as isize;
        from as isize + if luck.below(2) == 0 { distance } else { -distance }
    }

    fn moved(&self, spot: &Spot, axis: usize, place: isize) -> Spot {
        let mut spot = spot.clone();
        spot[axis] = (place.max(0) as usize).min(self.costs[axis].len() - 1);
        spot
    }
}

fn below(bound: usize, luck: &mut Stream) -> usize {
    luck.below(bound as u32) as usize
}

/// How far each of `values` is from the `current` ones, of which a key with a `*` has several.
fn costs(values: &[Value], current: &[&Value]) -> Vec<f64> {
    let numbers =
        values.iter().chain(current.iter().copied()).filter_map(|value| Some(number(value)?.1));
    let (least, greatest) = numbers.fold((f64::MAX, f64::MIN), |(a, b), n| (a.min(n), b.max(n)));
    let cost = |value: &Value, current: &Value| match (number(value), number(current)) {
        (Some(a), Some(b)) if a == b => 0.0,
        (Some(a), Some(b)) if a.0 == b.0 => TOUCH + (a.1 - b.1).abs() / (greatest - least),
        _ if value == current => 0.0,
        _ => TOUCH + 1.0,
    };
    let mean_cost = |value| {
        current.iter().map(|current| cost(value, current)).sum::<f64>()
            / current.len().max(1) as f64
    };
    values.iter().map(mean_cost).collect()
}

/// A number, or text such as `hold:20` as its prefix and its number.
fn number(value: &Value) -> Option<(&str, f64)> {
    value.as_f64().map(|number| ("", number)).or_else(|| {
        let (prefix, number) = split_number(value.as_str()?)?;
        Some((prefix, number.to_f64()?))
    })
}
