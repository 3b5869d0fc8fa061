//! Sets of small numbers, 64 to a block.

use std::hint::select_unpredictable;
use std::slice;

use crate::table::ANY;

/// How many numbers a [`Block`] spans.
pub(crate) const BLOCK: usize = u64::BITS as usize;

/// A set of the numbers below a fixed bound. Unless `N` is [`ANY`], it is a single block.
#[derive(Clone, Debug, Default)]
pub(crate) struct Set<const N: usize = ANY> {
    small: u64,
    any: Vec<u64>,
}

impl<const N: usize> Set<N> {
    pub(crate) fn new(bound: usize, members: impl IntoIterator<Item = usize>) -> Self {
        assert!(N == ANY || bound <= BLOCK, "the game is too large for small sets");
        let blocks = if N == ANY { bound.div_ceil(BLOCK).max(1) } else { 0 };
        let mut set = Self { small: 0, any: vec![0; blocks] };
        members.into_iter().for_each(|number| set.insert(number));
        set
    }

    #[inline(always)]
    fn words(&self) -> &[u64] {
        if N == ANY { &self.any } else { slice::from_ref(&self.small) }
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        if N == ANY { &mut self.any } else { slice::from_mut(&mut self.small) }
    }

    /// The block that a number is in, and its bit there.
    #[inline(always)]
    fn place(number: usize) -> (usize, u64) {
        (if N == ANY { number / BLOCK } else { 0 }, 1 << (number % BLOCK))
    }

    #[inline]
    pub(crate) fn insert(&mut self, number: usize) {
        let (block, bit) = Self::place(number);
        self.words_mut()[block] |= bit;
    }

    #[inline]
    pub(crate) fn remove(&mut self, number: usize) {
        let (block, bit) = Self::place(number);
        self.words_mut()[block] &= !bit;
    }

    #[inline]
    pub(crate) fn contains(&self, number: usize) -> bool {
        let (block, bit) = Self::place(number);
        self.words()[block] & bit != 0
    }

    pub(crate) fn clear(&mut self) {
        self.words_mut().fill(0);
    }

    /// Takes on the members of a set with the same bound.
    pub(crate) fn copy_from(&mut self, other: &Set) {
        self.words_mut().copy_from_slice(other.words());
    }

    /// The next member after `number`, going round from the highest to the lowest. The set must
    /// not be empty.
    #[inline]
    pub(crate) fn after(&self, number: usize) -> usize {
        let (block, bit) = Self::place(number);
        let onward = |block| if block + 1 == self.blocks() { 0 } else { block + 1 };
        let found = self.first_filled(block, !(bit | (bit - 1)), onward);
        found.first + found.bits.trailing_zeros() as usize
    }

    /// As [`after`](Self::after), the other way round.
    #[inline]
    pub(crate) fn before(&self, number: usize) -> usize {
        let (block, bit) = Self::place(number);
        let onward = |block| if block == 0 { self.blocks() - 1 } else { block - 1 };
        let found = self.first_filled(block, bit - 1, onward);
        found.first + found.bits.ilog2() as usize
    }

    /// The members of `block` within `mask`, or else the first block `onward` that has any.
    #[inline]
    fn first_filled(&self, mut block: usize, mask: u64, onward: impl Fn(usize) -> usize) -> Block {
        let mut bits = self.words()[block] & mask;
        loop {
            let further = (onward(block), self.words()[onward(block)]);
            (block, bits) = select_unpredictable(bits == 0, further, (block, bits));
            if bits != 0 || N != ANY {
                return Block { first: block * BLOCK, bits };
            }
        }
    }

    #[inline]
    pub(crate) fn blocks(&self) -> usize {
        self.words().len()
    }

    /// A copy of one block, so the set may change while its members are visited.
    #[inline]
    pub(crate) fn block(&self, index: usize) -> Block {
        Block { first: index * BLOCK, bits: self.words()[index] }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        (0..self.blocks()).flat_map(|index| self.block(index))
    }
}

/// The members of a [`Set`] among 64 consecutive numbers, in rising order.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    first: usize,
    bits: u64,
}

impl Block {
    /// The members that are also in the `other` block of the same numbers.
    #[inline]
    pub(crate) fn and(self, other: Self) -> Self {
        Self { bits: self.bits & other.bits, ..self }
    }

    /// The members that pass `test`, found without a branch on any one of them.
    #[inline]
    pub(crate) fn select(self, test: impl Fn(usize) -> bool) -> Self {
        let bits = self.fold(0, |bits, number| bits | u64::from(test(number)) << (number % BLOCK));
        Self { bits, ..self }
    }
}

impl Iterator for Block {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.bits == 0 {
            return None;
        }
        let lowest = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(self.first + lowest)
    }
}
