use astragal_core::{Chance, Dice};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{CombatStyle, SearchStyle, Treasure, limits};

/// The rules of a game of RotLA.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RotlaRules {
    /// A game that has not ended after this many turns is unfinished.
    #[serde(default = "usual_max_turns")]
    #[schemars(range(min = 1, max = limits::TURNS))]
    pub max_turns: u32,
    /// The dice for fights and searches.
    #[serde(default = "usual_dice")]
    pub dice: Dice,
    /// How many found treasures end the game: "all", or a number.
    #[serde(default)]
    pub treasures_to_win: TreasureGoal,
    /// Whether what a fallen adventurer held lies in that room again, no longer found.
    #[serde(default)]
    pub drop_treasure: bool,
    /// The shape of the dungeon.
    #[serde(default)]
    pub dungeon: Shape,
    /// Celebrations, which never change how a game goes.
    #[serde(default)]
    pub celebration: Celebration,
    /// The ways of fighting.
    pub combat: IndexMap<String, CombatStyle>,
    /// The ways of searching.
    pub search: IndexMap<String, SearchStyle>,
    /// The kinds of adventurer, in the order in which they act.
    pub adventurers: IndexMap<String, AdventurerKind>,
    /// The kinds of creature, in the order in which they act.
    #[serde(default)]
    pub creatures: IndexMap<String, CreatureKind>,
    /// The kinds of treasure. The effects of held treasures add up.
    #[serde(default)]
    pub treasures: IndexMap<String, Treasure>,
}

impl Default for RotlaRules {
    /// The rules of the preset `rotla`.
    fn default() -> Self {
        let four = |moves| CreatureKind { count: 4, ..CreatureKind::new(moves) };
        Self {
            max_turns: usual_max_turns(),
            dice: usual_dice(),
            treasures_to_win: TreasureGoal::default(),
            drop_treasure: false,
            dungeon: Shape::default(),
            celebration: Celebration::default(),
            combat: named([
                ("stealth", CombatStyle::stealth()),
                ("untrained", CombatStyle::untrained()),
                ("trained", CombatStyle::trained()),
                ("expert", CombatStyle::expert()),
            ]),
            search: named([
                ("careful", SearchStyle::careful()),
                ("quick", SearchStyle::quick()),
                ("careless", SearchStyle::careless()),
            ]),
            adventurers: named([
                ("brawler", AdventurerKind::new("expert", "careless")),
                ("sneaker", AdventurerKind::new("stealth", "quick")),
                (
                    "runner",
                    AdventurerKind { actions: 2, ..AdventurerKind::new("untrained", "quick") },
                ),
                ("thief", AdventurerKind::new("trained", "careful")),
            ]),
            creatures: named([
                ("orbiter", four(Moves::Orbit)),
                ("seeker", four(Moves::Seek)),
                ("blinker", four(Moves::Blink)),
            ]),
            treasures: named(
                [
                    ("sword", Treasure::sword()),
                    ("gem", Treasure::gem()),
                    ("armor", Treasure::armor()),
                    ("portal", Treasure::portal()),
                    ("trap", Treasure::trap()),
                    ("potion", Treasure::potion()),
                ]
                .map(|(name, kind)| (name, Treasure { count: 4, ..kind })),
            ),
        }
    }
}

fn named<T, const N: usize>(entries: [(&str, T); N]) -> IndexMap<String, T> {
    entries.into_iter().map(|(name, entry)| (name.to_owned(), entry)).collect()
}

/// How many found treasures end the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum TreasureGoal {
    /// Every treasure that was dealt.
    All(All),
    /// This many. More than were dealt are never found.
    Count(#[schemars(range(min = 1, max = 1_000_000_000))] u32),
}

/// The word "all".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum All {
    /// Every treasure that was dealt.
    All,
}

impl Default for TreasureGoal {
    fn default() -> Self {
        Self::All(All::All)
    }
}

/// The shape of a dungeon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Shape {
    /// How many levels it has.
    #[schemars(range(min = 1, max = limits::LEVELS))]
    pub levels: u32,
    /// How many rooms lie along each side of a level.
    #[schemars(range(min = 3, max = limits::SIZE))]
    pub size: u32,
}

impl Default for Shape {
    fn default() -> Self {
        Self { levels: 4, size: 3 }
    }
}

/// When adventurers celebrate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Celebration {
    /// The chance that an adventurer celebrates a fight won.
    pub chance: Chance,
}

impl Default for Celebration {
    fn default() -> Self {
        Self { chance: Chance::HALF }
    }
}

/// A kind of adventurer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AdventurerKind {
    /// How many of them set out.
    #[serde(default = "one")]
    #[schemars(range(min = 0, max = limits::ADVENTURERS))]
    pub count: u32,
    /// How they fight: a name under `combat`.
    #[schemars(extend("x-refers" = "combat"))]
    pub combat: String,
    /// How they search: a name under `search`.
    #[schemars(extend("x-refers" = "search"))]
    pub search: String,
    /// The damage that eliminates one.
    #[serde(default = "usual_health")]
    #[schemars(range(min = 1, max = limits::POINTS))]
    pub health: u32,
    /// How many times in a row each acts in a turn.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = limits::ACTIONS))]
    pub actions: u32,
}

impl AdventurerKind {
    /// One adventurer with 3 health and one action, who fights and searches in the named ways.
    pub fn new(combat: impl Into<String>, search: impl Into<String>) -> Self {
        let (combat, search) = (combat.into(), search.into());
        Self { count: 1, combat, search, health: usual_health(), actions: 1 }
    }
}

/// A kind of creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CreatureKind {
    /// How many of them are dealt.
    #[serde(default = "one")]
    #[schemars(range(min = 0, max = limits::CREATURES))]
    pub count: u32,
    /// How they move.
    pub moves: Moves,
    /// Added to their throw in a fight.
    #[serde(default)]
    #[schemars(range(min = limits::PENALTY, max = limits::POINTS))]
    pub bonus: i32,
    /// How many lost fights eliminate one.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = limits::POINTS))]
    pub health: u32,
    /// The damage that they do when they win a fight.
    #[serde(default = "one")]
    #[schemars(range(min = 0, max = limits::POINTS))]
    pub damage: u32,
}

impl CreatureKind {
    /// One creature with 1 health and no bonus, which does 1 damage.
    pub fn new(moves: Moves) -> Self {
        Self { count: 1, moves, bonus: 0, health: 1, damage: 1 }
    }
}

/// How a creature moves when no adventurer is in its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Moves {
    /// One room along its level's outer ring, always the same way round.
    Orbit,
    /// To a joining room on its level that holds an adventurer, if there is one.
    Seek,
    /// To any other room. It starts on the deepest level.
    Blink,
    /// To a joining room.
    Wander,
    /// Never.
    Guard,
}

pub(crate) fn one() -> u32 {
    1
}

fn usual_health() -> u32 {
    3
}

fn usual_max_turns() -> u32 {
    10_000
}

fn usual_dice() -> Dice {
    Dice::new(2, 6).expect("2d6 is within the limits")
}
