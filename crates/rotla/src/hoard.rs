//! The treasure that lies in rooms.

use std::iter::successors;

/// Kinds of treasure, roughly: a bit for each of the first 31, and one for all the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Kinds(u32);

impl Kinds {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u32::MAX);
    const THE_REST: usize = 31;

    #[inline]
    fn with(self, kind: usize) -> Self {
        Self(self.0 | 1 << kind.min(Self::THE_REST))
    }

    /// These without `kind`, unless it shares its bit.
    #[inline]
    pub(crate) fn without(self, kind: usize) -> Self {
        if kind < Self::THE_REST { Self(self.0 & !(1 << kind)) } else { self }
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

/// One room's treasure: a chain of stacks in the [`Hoard`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pile {
    pub(crate) kinds: Kinds,
    top: u32,
}

/// Treasures of one kind in one room, so that a search takes no longer for there being many.
#[derive(Clone, Copy, Debug)]
struct Stack {
    kind: u32,
    count: u32,
    below: u32,
}

/// The stacks of all piles. Every chain ends at the first, which is empty.
pub(crate) struct Hoard(Vec<Stack>);

impl Hoard {
    /// A hoard that can take `puts` treasures without allocating.
    pub(crate) fn new(puts: usize) -> Self {
        let mut stacks = Vec::with_capacity(puts + 1);
        stacks.push(Stack { kind: u32::MAX, count: 0, below: 0 });
        Self(stacks)
    }

    /// Forgets all treasure. The piles must be emptied too.
    pub(crate) fn clear(&mut self) {
        self.0.truncate(1);
    }

    #[inline]
    pub(crate) fn put(&mut self, pile: &mut Pile, kind: usize) {
        pile.kinds = pile.kinds.with(kind);
        let top = &mut self.0[pile.top as usize];
        if top.kind as usize == kind {
            top.count += 1;
        } else {
            self.0.push(Stack { kind: kind as u32, count: 1, below: pile.top });
            pile.top = self.0.len() as u32 - 1;
        }
    }

    /// The kind and the count of each stack in `pile`.
    #[inline]
    pub(crate) fn stacks(&self, pile: Pile) -> impl Iterator<Item = (usize, u32)> {
        let places = successors(Some(pile.top), |&at| Some(self.0[at as usize].below));
        let stacks = places.take_while(|&at| at != 0).map(|at| self.0[at as usize]);
        stacks.map(|stack| (stack.kind as usize, stack.count))
    }

    /// How many treasures in `pile` are of a `wanted` kind.
    #[inline]
    pub(crate) fn count(&self, pile: Pile, wanted: impl Fn(usize) -> bool) -> u32 {
        self.stacks(pile).map(|(kind, count)| count * u32::from(wanted(kind))).sum()
    }

    /// Removes the `nth` of the treasures that [`count`](Self::count) counts, and gives its kind.
    #[inline]
    pub(crate) fn take(
        &mut self,
        pile: &mut Pile,
        nth: u32,
        wanted: impl Fn(usize) -> bool,
    ) -> usize {
        let (mut at, mut passed, mut taken) = (pile.top, 0, 0);
        pile.kinds = Kinds::NONE;
        while at != 0 {
            let stack = &mut self.0[at as usize];
            let kind = stack.kind as usize;
            let offered = stack.count * u32::from(wanted(kind));
            let chosen = (passed..passed + offered).contains(&nth);
            stack.count -= u32::from(chosen);
            taken = if chosen { kind } else { taken };
            pile.kinds = if stack.count > 0 { pile.kinds.with(kind) } else { pile.kinds };
            (at, passed) = (stack.below, passed + offered);
        }
        taken
    }
}
