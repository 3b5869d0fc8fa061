//! Eight numbers at a time, in a form that the compiler turns into vector instructions.
//!
//! Each lane gets plain IEEE operations in a fixed order, so every processor gives the same bits.

use std::ops::{Add, Mul, Sub};

pub const LANES: usize = 8;

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Lanes(pub [f64; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn all(value: f64) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn from_fn(mut value: impl FnMut(usize) -> f64) -> Self {
        let mut lanes = Self::all(0.0);
        for lane in 0..LANES {
            lanes.0[lane] = value(lane);
        }
        lanes
    }

    /// 1 in the lanes from the first to `last`, and 0 in the others.
    #[inline(always)]
    pub fn up_to(last: usize) -> Self {
        static STEP: [[f64; LANES]; 2] = [[1.0; LANES], [0.0; LANES]];
        let window = &STEP.as_flattened()[LANES - 1 - last..][..LANES];
        Self::from_fn(|lane| window[lane])
    }

    /// In each lane, this or the size of `other`, whichever is smaller.
    #[inline(always)]
    pub fn min_size(self, other: Self) -> Self {
        Self::from_fn(|lane| {
            let (mine, size) = (self.0[lane], other.0[lane].abs());
            if mine < size { mine } else { size }
        })
    }

    /// `yes` in the lanes where this is positive, and `no` in the others.
    #[inline(always)]
    pub fn select(self, yes: Self, no: Self) -> Self {
        Self::from_fn(|lane| {
            let (yes, no) = (yes.0[lane], no.0[lane]);
            if self.0[lane] > 0.0 { yes } else { no }
        })
    }
}

macro_rules! lane_by_lane {
    ($($trait:ident $method:ident),*) => {$(
        impl $trait for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|lane| self.0[lane].$method(other.0[lane]))
            }
        }
    )*};
}

lane_by_lane!(Add add, Sub sub, Mul mul);
