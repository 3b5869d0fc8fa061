//! The order of play.

use crate::set::Set;
use crate::table::{ANY, Table};

/// One action in a turn.
#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    actor: u32,
    next: u32,
}

/// A slot for each action that a turn can have. Those in play are linked in a ring, so the fallen
/// and the idle cost nothing.
#[derive(Clone, Debug)]
pub(crate) struct Order<const N: usize = ANY> {
    slots: Table<Slot, N>,
    in_play: Set<N>,
}

impl Order {
    /// The order of these actions, each with its actor and whether it is in play.
    pub(crate) fn new(actions: &[(usize, bool)]) -> Self {
        let in_play = Set::new(actions.len(), (0..actions.len()).filter(|&slot| actions[slot].1));
        let mut order = Self { slots: Table::blank(actions.len()), in_play };
        for (slot, &(actor, in_play)) in actions.iter().enumerate() {
            let next = if in_play { order.after(slot) } else { slot };
            order.slots[slot] = Slot { actor: actor as u32, next: next as u32 };
        }
        order
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }
}

impl<const N: usize> Order<N> {
    pub(crate) fn blank(len: usize) -> Self {
        Self { slots: Table::blank(len), in_play: Set::new(len, []) }
    }

    pub(crate) fn copy_from(&mut self, other: &Order) {
        self.slots.all_mut().copy_from_slice(other.slots.all());
        self.in_play.copy_from(&other.in_play);
    }

    #[inline]
    pub(crate) fn actor(&self, slot: usize) -> usize {
        self.slots[slot].actor as usize
    }

    /// The slot that follows one in play. If it is no later, it begins a new turn.
    #[inline]
    pub(crate) fn next(&self, slot: usize) -> usize {
        self.slots[slot].next as usize
    }

    /// As [`next`](Self::next), for a slot that may have left play.
    #[inline]
    pub(crate) fn after(&self, slot: usize) -> usize {
        self.in_play.after(slot)
    }

    #[inline]
    pub(crate) fn insert(&mut self, slot: usize) {
        self.in_play.insert(slot);
        self.slots[slot].next = self.after(slot) as u32;
        self.slots[self.in_play.before(slot)].next = slot as u32;
    }

    #[inline]
    pub(crate) fn remove(&mut self, slot: usize) {
        self.slots[self.in_play.before(slot)].next = self.after(slot) as u32;
        self.in_play.remove(slot);
    }
}
