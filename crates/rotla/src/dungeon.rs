//! The dungeon as tables, so that every kind of move is the same two look-ups.

use astragal_core::Random;

use crate::table::{ANY, Table};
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Gait {
    /// To a joining room.
    #[default]
    Walk,
    /// To any other room.
    Leap,
    /// Along the outer ring.
    Clockwise,
    /// Along the outer ring, the other way.
    Anticlockwise,
}

/// Rooms to choose among: a stretch of [`Routes::stops`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ways {
    start: u32,
    len: u32,
}

impl Ways {
    #[inline]
    pub(crate) fn count(self) -> u32 {
        self.len
    }
}

/// A room adds at most this many [`Routes::stops`], on average.
const STOPS_TO_A_ROOM: usize = 8;

/// Where moves lead.
pub(crate) struct Routes<const N: usize = ANY> {
    /// Lists of rooms, end to end: all rooms twice over, the outer rings, and each room's exits.
    /// The first list makes "any other room" one stretch, from the next room round to the last.
    stops: Table<RoomId, N, STOPS_TO_A_ROOM>,
    /// By room, then by gait.
    ways: Table<[Ways; 4], N>,
    /// The rooms north, south, west and east of each. The outside stands in for a wall.
    beside: Table<[RoomId; 4], N>,
}

impl<const N: usize> Routes<N> {
    pub(crate) fn copy_of(Routes { stops, ways, beside }: &Routes) -> Self {
        Self {
            stops: Table::of(stops.all()),
            ways: Table::of(ways.all()),
            beside: Table::of(beside.all()),
        }
    }

    #[inline]
    pub(crate) fn ways(&self, from: RoomId, gait: Gait) -> Ways {
        self.ways[from.index()][gait as usize]
    }

    #[inline]
    pub(crate) fn nth(&self, ways: Ways, way: u32) -> RoomId {
        self.stops[(ways.start + way) as usize]
    }

    #[inline]
    pub(crate) fn pick(&self, ways: Ways, random: &mut impl Random) -> RoomId {
        self.nth(ways, random.below(ways.len))
    }

    #[inline]
    pub(crate) fn beside(&self, room: RoomId) -> [RoomId; 4] {
        self.beside[room.index()]
    }

    /// `room` and those beside it.
    #[inline]
    pub(crate) fn around(&self, room: RoomId) -> [RoomId; 5] {
        let [north, south, west, east] = self.beside(room);
        [room, north, south, west, east]
    }
}

/// The rooms, and where each gait leads from each.
pub(crate) struct Dungeon {
    shape: Shape,
    pub(crate) routes: Routes,
    rings: Ways,
}

impl Dungeon {
    pub(crate) fn new(shape: Shape) -> Self {
        let rooms = shape.levels * shape.size * shape.size;
        let inside = (1..=rooms).map(|number| RoomId(number as u16));
        let routes = Routes {
            stops: Table::of(&inside.clone().chain(inside.clone()).collect::<Vec<_>>()),
            ways: Table::blank(rooms as usize + 1),
            beside: Table::blank(rooms as usize + 1),
        };
        let mut dungeon = Self { shape, routes, rings: Ways::default() };
        dungeon.lay_rings();
        let entrance = dungeon.list([dungeon.centre(1)]);
        dungeon.routes.ways[RoomId::OUTSIDE.index()][Gait::Walk as usize] = entrance;
        for room in inside {
            dungeon.lay_exits(room);
            let others = Ways { start: room.0.into(), len: rooms - 1 };
            dungeon.routes.ways[room.index()][Gait::Leap as usize] = others;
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
        let (first, len) = (self.routes.stops.len() as u32, clockwise.len() as u32);
        for level in 1..=self.shape.levels {
            let start = self.routes.stops.len() as u32;
            for (place, &(row, column)) in (0..).zip(&clockwise) {
                let room = self.id(Room { level, row, column });
                let ahead = |steps: u32| Ways { start: start + (place + steps) % len, len: 1 };
                self.routes.ways[room.index()][Gait::Clockwise as usize] = ahead(1);
                self.routes.ways[room.index()][Gait::Anticlockwise as usize] = ahead(len - 1);
                self.routes.stops.push(room);
            }
        }
        self.rings = Ways { start: first, len: len * self.shape.levels };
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
        self.routes.beside[room.index()] = beside.map(|room| room.unwrap_or(RoomId::OUTSIDE));
        let exits = self.list(beside.into_iter().chain(stairs).flatten());
        self.routes.ways[room.index()][Gait::Walk as usize] = exits;
    }

    fn list(&mut self, rooms: impl IntoIterator<Item = RoomId>) -> Ways {
        let start = self.routes.stops.len() as u32;
        rooms.into_iter().for_each(|room| self.routes.stops.push(room));
        Ways { start, len: self.routes.stops.len() as u32 - start }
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
        self.routes.ways.len() as u32 - 1
    }

    pub(crate) fn inside(&self) -> impl Iterator<Item = RoomId> + use<> {
        (1..=self.rooms()).map(|number| RoomId(number as u16))
    }

    pub(crate) fn anywhere(&self) -> Ways {
        Ways { start: 0, len: self.rooms() }
    }

    /// Where a creature may start.
    pub(crate) fn starts(&self, moves: Moves) -> Ways {
        let level = self.shape.size * self.shape.size;
        match moves {
            Moves::Orbit => self.rings,
            Moves::Blink => Ways { start: self.rooms() - level, len: level },
            Moves::Seek | Moves::Wander | Moves::Guard => self.anywhere(),
        }
    }
}
