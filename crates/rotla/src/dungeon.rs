//! The dungeon as tables, so that every kind of move is the same two look-ups.

use crate::{Moves, Room, Shape};

/// A room's number: 0 outside, then level by level and row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RoomId(u16);

impl RoomId {
    pub(crate) const OUTSIDE: Self = Self(0);

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A way of moving that does not depend on where anybody else is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gait {
    /// To a joining room.
    Walk,
    /// To any other room.
    Leap,
    /// Along the outer ring.
    Clockwise,
    /// Along the outer ring, the other way.
    Anticlockwise,
}

/// A stretch of [`Dungeon::stops`].
#[derive(Clone, Copy, Debug, Default)]
struct Span {
    start: u32,
    len: u32,
}

/// Rooms to choose among.
#[derive(Clone, Copy)]
pub(crate) struct Ways<'a> {
    stops: &'a [RoomId],
    span: Span,
}

impl<'a> Ways<'a> {
    #[inline]
    pub(crate) fn among(rooms: &'a [RoomId]) -> Self {
        Self { stops: rooms, span: Span { start: 0, len: rooms.len() as u32 } }
    }

    #[inline]
    pub(crate) fn count(self) -> u32 {
        self.span.len
    }

    #[inline]
    pub(crate) fn nth(self, way: u32) -> RoomId {
        self.stops[(self.span.start + way) as usize]
    }
}

/// The rooms, and where each gait leads from each.
pub(crate) struct Dungeon {
    shape: Shape,
    /// Lists of rooms, end to end: all rooms twice over, the outer rings, and each room's exits.
    /// The first list makes "any other room" one stretch, from the next room round to the last.
    stops: Vec<RoomId>,
    /// By room, then by gait.
    routes: Vec<[Span; 4]>,
    /// The rooms north, south, west and east of each. The outside stands in for a wall.
    beside: Vec<[RoomId; 4]>,
    rings: Span,
}

impl Dungeon {
    pub(crate) fn new(shape: Shape) -> Self {
        let rooms = shape.levels * shape.size * shape.size;
        let inside = (1..=rooms).map(|number| RoomId(number as u16));
        let mut dungeon = Self {
            shape,
            stops: inside.clone().chain(inside.clone()).collect(),
            routes: vec![Default::default(); rooms as usize + 1],
            beside: vec![[RoomId::OUTSIDE; 4]; rooms as usize + 1],
            rings: Span::default(),
        };
        dungeon.lay_rings();
        let entrance = dungeon.list([dungeon.centre(1)]);
        dungeon.routes[RoomId::OUTSIDE.index()][Gait::Walk as usize] = entrance;
        for room in inside {
            dungeon.lay_exits(room);
            let others = Span { start: room.0.into(), len: rooms - 1 };
            dungeon.routes[room.index()][Gait::Leap as usize] = others;
        }
        dungeon
    }

    fn lay_rings(&mut self) {
        let last = self.shape.size - 1;
        let clockwise: Vec<(u32, u32)> = (0..4)
            .flat_map(|side| {
                (0..last).map(move |n| [(0, n), (n, last), (last, last - n), (last - n, 0)][side])
            })
            .collect();
        let (first, len) = (self.stops.len() as u32, clockwise.len() as u32);
        for level in 1..=self.shape.levels {
            let start = self.stops.len() as u32;
            for (place, &(row, column)) in (0..).zip(&clockwise) {
                let room = self.id(Room { level, row, column });
                let ahead = |steps: u32| Span { start: start + (place + steps) % len, len: 1 };
                self.routes[room.index()][Gait::Clockwise as usize] = ahead(1);
                self.routes[room.index()][Gait::Anticlockwise as usize] = ahead(len - 1);
                self.stops.push(room);
            }
        }
        self.rings = Span { start: first, len: len * self.shape.levels };
    }

    fn lay_exits(&mut self, room: RoomId) {
        let Room { level, row, column } = self.name(room);
        let Shape { levels, size } = self.shape;
        let beside = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(down, across)| {
            let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(across));
            (row < size && column < size).then(|| self.id(Room { level, row, column }))
        });
        let stairs = [level - 1, level + 1].map(|other| {
            let joined = room == self.centre(level) && (1..=levels).contains(&other);
            joined.then(|| self.centre(other))
        });
        self.beside[room.index()] = beside.map(|room| room.unwrap_or(RoomId::OUTSIDE));
        let exits = self.list(beside.into_iter().chain(stairs).flatten());
        self.routes[room.index()][Gait::Walk as usize] = exits;
    }

    fn list(&mut self, rooms: impl IntoIterator<Item = RoomId>) -> Span {
        let start = self.stops.len() as u32;
        self.stops.extend(rooms);
        Span { start, len: self.stops.len() as u32 - start }
    }

    fn centre(&self, level: u32) -> RoomId {
        let middle = self.shape.size / 2;
        self.id(Room { level, row: middle, column: middle })
    }

    /// The number of a room that is inside.
    pub(crate) fn id(&self, Room { level, row, column }: Room) -> RoomId {
        let size = self.shape.size;
        RoomId((((level - 1) * size + row) * size + column + 1) as u16)
    }

    pub(crate) fn name(&self, room: RoomId) -> Room {
        let size = self.shape.size;
        u32::from(room.0).checked_sub(1).map_or(Room::OUTSIDE, |place| Room {
            level: place / (size * size) + 1,
            row: place / size % size,
            column: place % size,
        })
    }

    /// How many rooms there are inside.
    pub(crate) fn rooms(&self) -> u32 {
        self.routes.len() as u32 - 1
    }

    #[inline]
    pub(crate) fn ways(&self, from: RoomId, gait: Gait) -> Ways<'_> {
        Ways { stops: &self.stops, span: self.routes[from.index()][gait as usize] }
    }

    #[inline]
    pub(crate) fn beside(&self, room: RoomId) -> [RoomId; 4] {
        self.beside[room.index()]
    }

    pub(crate) fn anywhere(&self) -> Ways<'_> {
        Ways { stops: &self.stops, span: Span { start: 0, len: self.rooms() } }
    }

    /// Where a creature may start.
    pub(crate) fn starts(&self, moves: Moves) -> Ways<'_> {
        let level = self.shape.size * self.shape.size;
        let span = match moves {
            Moves::Orbit => self.rings,
            Moves::Blink => Span { start: self.rooms() - level, len: level },
            Moves::Seek | Moves::Wander | Moves::Guard => return self.anywhere(),
        };
        Ways { stops: &self.stops, span }
    }
}
