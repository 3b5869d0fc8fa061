//! Dice as tabletop players write them.

use std::str::FromStr;

use astragal_core::text::grouped;
use astragal_core::{Error, Random, Result};

/// A sum of dice and whole numbers, such as `3d6+2`, `4d6kh3`, `d6!`, `4dF` or `d%`.
///
/// ```
/// use astragal_core::Seed;
/// use astragal_script::Notation;
///
/// let ability: Notation = "4d6kh3".parse()?;
/// assert!((3..=18).contains(&ability.roll(&mut Seed(1).game(1).stream())));
/// # Ok::<(), astragal_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    pools: Vec<Pool>,
    bonus: i64,
}

/// Like dice that are thrown together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pool {
    sign: i64,
    count: u32,
    sides: u32,
    lowest: i32,
    explodes: bool,
    choice: Option<Choice>,
}

/// Which dice of a pool count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Choice {
    keeps: bool,
    highest: bool,
    count: u32,
}

/// A die that has been thrown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Die {
    pub face: i32,
    pub kept: bool,
}

impl Notation {
    /// The most dice in a throw, before any explode.
    pub const MAX_DICE: u32 = 10_000;
    /// The most sides on a die, and the largest number to add.
    pub const MAX_NUMBER: u32 = 1_000_000;
    /// The longest notation, in bytes.
    pub const MAX_BYTES: usize = 200;

    /// The total of one throw.
    pub fn roll(&self, random: &mut impl Random) -> i64 {
        self.throw(random, &mut Vec::new())
    }

    /// The total of one throw, whose dice are left in `dice` in the order in which they fell.
    #[inline]
    pub(crate) fn throw(&self, random: &mut impl Random, dice: &mut Vec<Die>) -> i64 {
        dice.clear();
        self.bonus + self.pools.iter().map(|pool| pool.sign * pool.throw(random, dice)).sum::<i64>()
    }
}

impl Pool {
    #[inline]
    fn throw(&self, random: &mut impl Random, dice: &mut Vec<Die>) -> i64 {
        let (first, mut left, mut sum) = (dice.len(), self.count, 0);
        while left > 0 {
            let side = random.below(self.sides);
            let face = self.lowest + side.cast_signed();
            dice.push(Die { face, kept: true });
            sum += i64::from(face);
            left -= u32::from(!(self.explodes && side + 1 == self.sides));
        }
        self.choice.map_or(sum, |choice| choice.apply(&mut dice[first..]))
    }
}

impl Choice {
    /// Marks the dice that count, and sums them.
    fn apply(self, dice: &mut [Die]) -> i64 {
        let mut ranked: Vec<&mut Die> = dice.iter_mut().collect();
        ranked.sort_by_key(|die| if self.highest { -die.face } else { die.face });
        let (chosen, others) = ranked.split_at_mut(self.count as usize);
        let (kept, dropped) = if self.keeps { (chosen, others) } else { (others, chosen) };
        dropped.iter_mut().for_each(|die| die.kept = false);
        kept.iter().map(|die| i64::from(die.face)).sum()
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.len() > Self::MAX_BYTES {
            let most = Self::MAX_BYTES;
            return Err(Error::input(format!("the dice are past the limit of {most} bytes")));
        }
        Parser(&text.to_lowercase().replace(['−', '–'], "-")).notation().map_err(|cause| {
            Error::input(format!("cannot throw `{text}`: {cause}"))
                .help("write dice as in 3d6+2, d20, 4d6kh3, 2d20kl1, d6!, 4dF or d%")
        })
    }
}

/// The text that is left to read, in small letters.
struct Parser<'a>(&'a str);

impl Parser<'_> {
    fn notation(mut self) -> Result<Notation, String> {
        let mut notation = Notation { pools: Vec::new(), bonus: 0 };
        let mut sign = Some(self.sign().unwrap_or(1));
        while let Some(this_sign) = sign {
            let number = self.number()?;
            if self.take("d") {
                notation.pools.push(self.pool(this_sign, number.unwrap_or(1))?);
            } else {
                let number = number.ok_or_else(|| self.expected("dice or a number"))?;
                notation.bonus += this_sign * i64::from(number);
            }
            sign = self.sign();
        }
        if !self.0.is_empty() {
            return Err(self.expected("+ or -"));
        }
        if notation.pools.iter().map(|pool| pool.count).sum::<u32>() > Notation::MAX_DICE {
            return Err(format!("it is past the limit of {} dice", grouped(Notation::MAX_DICE)));
        }
        Ok(notation)
    }

    /// What follows the `d`.
    fn pool(&mut self, sign: i64, count: u32) -> Result<Pool, String> {
        let (sides, lowest) = if self.take("%") {
            (100, 1)
        } else if self.take("f") {
            (3, -1)
        } else {
            (self.number()?.ok_or_else(|| self.expected("the number of sides"))?, 1)
        };
        let (explodes, choice) = (self.take("!"), self.choice()?);
        match choice {
            _ if sides == 0 => Err("a die needs at least one side".into()),
            _ if sides == 1 && explodes => Err("a die of one side would explode for ever".into()),
            Some(choice) if choice.count > count => {
                Err(format!("it keeps or drops {} of only {count} dice", choice.count))
            }
            _ => Ok(Pool { sign, count, sides, lowest, explodes, choice }),
        }
    }

    fn choice(&mut self) -> Result<Option<Choice>, String> {
        const WORDS: [(&str, bool, bool); 5] = [
            ("kh", true, true),
            ("kl", true, false),
            ("k", true, true),
            ("dh", false, true),
            ("dl", false, false),
        ];
        let Some((_, keeps, highest)) = WORDS.into_iter().find(|(word, ..)| self.take(word)) else {
            return Ok(None);
        };
        Ok(Some(Choice { keeps, highest, count: self.number()?.unwrap_or(1) }))
    }

    /// Joining a negative bonus to `"d20+"` gives two signs, so that is allowed.
    fn sign(&mut self) -> Option<i64> {
        let sign = if self.take("-") { -1 } else { self.take("+").then_some(1)? };
        Some(if self.take("-") { -sign } else { sign })
    }

    fn number(&mut self) -> Result<Option<u32>, String> {
        let text = self.0.trim_start();
        self.0 = text.trim_start_matches(|c: char| c.is_ascii_digit());
        match &text[..text.len() - self.0.len()] {
            "" => Ok(None),
            digits => match digits.parse() {
                Ok(number @ ..=Notation::MAX_NUMBER) => Ok(Some(number)),
                _ => {
                    Err(format!("{digits} is past the limit of {}", grouped(Notation::MAX_NUMBER)))
                }
            },
        }
    }

    fn take(&mut self, word: &str) -> bool {
        self.0 = self.0.trim_start();
        self.0.strip_prefix(word).map(|rest| self.0 = rest).is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.0 {
            "" => format!("expected {what} at the end"),
            rest => format!("expected {what} at `{rest}`"),
        }
    }
}
