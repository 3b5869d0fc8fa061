//! Sets of small numbers, 64 to a block.

/// A set of the numbers below a fixed bound.
#[derive(Clone, Debug)]
pub(crate) struct Set(Vec<u64>);

/// How many numbers a [`Block`] spans.
pub(crate) const BLOCK: usize = u64::BITS as usize;

impl Set {
    pub(crate) fn new(bound: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self(vec![0; bound.div_ceil(BLOCK)]);
        members.into_iter().for_each(|number| set.insert(number));
        set
    }

    #[inline]
    pub(crate) fn insert(&mut self, number: usize) {
        self.0[number / BLOCK] |= 1 << (number % BLOCK);
    }

    #[inline]
    pub(crate) fn remove(&mut self, number: usize) {
        self.0[number / BLOCK] &= !(1 << (number % BLOCK));
    }

    #[inline]
    pub(crate) fn contains(&self, number: usize) -> bool {
        self.0[number / BLOCK] >> (number % BLOCK) & 1 == 1
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill(0);
    }

    /// Takes on the members of a set with the same bound.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.0.copy_from_slice(&other.0);
    }

    #[inline]
    pub(crate) fn blocks(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> {
        (0..self.blocks()).flat_map(|index| self.block(index))
    }

    /// A copy of one block, so the set may change while its members are visited.
    #[inline]
    pub(crate) fn block(&self, index: usize) -> Block {
        Block { first: index * BLOCK, bits: self.0[index] }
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

    /// The members whose entry in `items` passes `test`. All entries are tested, without a branch.
    #[inline]
    pub(crate) fn select<T>(self, items: &[T], test: impl Fn(&T) -> bool) -> Self {
        let items = &items[self.first..items.len().min(self.first + BLOCK)];
        let bits = items.iter().rfold(0, |bits, item| bits << 1 | u64::from(test(item)));
        self.and(Self { bits, ..self })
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
