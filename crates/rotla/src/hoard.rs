//! The treasure that lies in rooms.

use std::hint::select_unpredictable;
use std::iter;

use crate::dungeon::RoomId;
use crate::signs::Signs;
use crate::table::Table;

/// Treasures of one kind in one room, so that a search takes no longer for there being many.
#[derive(Clone, Copy, Debug, Default)]
struct Stack {
    kind: u32,
    count: u32,
    below: u32,
}

/// A chain of stacks for each room.
pub(crate) struct Hoard<const N: usize> {
    /// By room.
    tops: Table<u32, N>,
    /// Every chain ends at the first, which is empty.
    stacks: Table<Stack, N>,
}

impl<const N: usize> Hoard<N> {
    /// A hoard for so many rooms, which can take `puts` treasures without allocating.
    pub(crate) fn new(rooms: usize, puts: usize) -> Self {
        let mut stacks = Table::with_capacity(puts + 1);
        stacks.push(Stack { kind: u32::MAX, count: 0, below: 0 });
        Self { tops: Table::blank(rooms), stacks }
    }

    pub(crate) fn clear(&mut self) {
        self.tops.all_mut().fill(0);
        self.stacks.truncate(1);
    }

    #[inline]
    pub(crate) fn put(&mut self, room: RoomId, kind: usize) {
        let top = &mut self.tops[room.index()];
        let stack = &mut self.stacks[*top as usize];
        if stack.kind as usize == kind {
            stack.count += 1;
        } else {
            self.stacks.push(Stack { kind: kind as u32, count: 1, below: *top });
            *top = self.stacks.len() as u32 - 1;
        }
    }

    /// The kind and the count of each stack in `room`.
    #[inline]
    pub(crate) fn stacks(&self, room: RoomId) -> impl Iterator<Item = (usize, u32)> {
        let mut at = self.tops[room.index()];
        iter::from_fn(move || {
            let stack = (at != 0).then(|| self.stacks[at as usize])?;
            at = stack.below;
            Some((stack.kind as usize, stack.count))
        })
    }

    /// How many treasures in `room` are of a `wanted` kind.
    #[inline]
    pub(crate) fn count(&self, room: RoomId, wanted: impl Fn(usize) -> bool) -> u32 {
        let mut total = 0;
        for (kind, count) in self.stacks(room) {
            total += count * u32::from(wanted(kind));
        }
        total
    }

    /// Removes the `nth` of the treasures that [`count`](Self::count) counts. Gives its kind, and
    /// the signs of what is left.
    #[inline]
    pub(crate) fn take(
        &mut self,
        room: RoomId,
        nth: u32,
        wanted: impl Fn(usize) -> bool,
    ) -> (usize, Signs) {
        let (mut at, mut passed) = (self.tops[room.index()], 0);
        let (mut taken, mut left) = (0, Signs::NONE);
        while at != 0 {
            let stack = &mut self.stacks[at as usize];
            let kind = stack.kind as usize;
            let offered = stack.count * u32::from(wanted(kind));
            let chosen = nth.wrapping_sub(passed) < offered;
            stack.count -= u32::from(chosen);
            taken = select_unpredictable(chosen, kind, taken);
            left = select_unpredictable(stack.count > 0, left | Signs::treasure(kind), left);
            (at, passed) = (stack.below, passed + offered);
        }
        (taken, left)
    }
}
