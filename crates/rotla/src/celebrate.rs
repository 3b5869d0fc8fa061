use std::iter::repeat_n;

use astragal_core::Random;

use crate::{Combat, Fight, Verdict};

/// The Decorator pattern: it wraps a [`Combat`] algorithm, and is one itself.
///
/// It leaves the fight to the algorithm inside, and after a win adds its gesture 0, 1 or 2 times to
/// the adventurer's celebration. Every adventurer's combat is wrapped in [`Shout`], [`Dance`],
/// [`Jump`] and [`Spin`]. Implement it for a gesture of your own.
pub trait Celebrate: Send + Sync {
    /// The algorithm that it wraps.
    fn inner(&self) -> &impl Combat;

    /// The word that it adds, such as `shout`.
    fn gesture(&self) -> &str;
}

impl<C: Celebrate> Combat for C {
    #[inline(always)]
    fn fight(&self, fight: &mut Fight<'_>) -> Verdict {
        let verdict = self.inner().fight(fight);
        if let Some(cheer) = &mut fight.cheer
            && verdict == Verdict::Won
        {
            cheer.add(self.gesture());
        }
        verdict
    }
}

/// A celebration in the making. It has luck of its own, so it cannot change the game.
pub(crate) struct Cheer<'a> {
    pub(crate) random: &'a mut dyn Random,
    pub(crate) gestures: &'a mut Vec<String>,
}

impl Cheer<'_> {
    #[cold]
    fn add(&mut self, gesture: &str) {
        let times = self.random.below(3) as usize;
        self.gestures.extend(repeat_n(gesture.to_owned(), times));
    }
}

macro_rules! gesture {
    ($name:ident, $word:literal) => {
        #[doc = concat!("The form of [`Celebrate`] that adds `", $word, "`.")]
        #[derive(Clone, Copy, Debug)]
        pub struct $name<C>(pub C);

        impl<C: Combat> Celebrate for $name<C> {
            fn inner(&self) -> &impl Combat {
                &self.0
            }

            fn gesture(&self) -> &str {
                $word
            }
        }
    };
}

gesture!(Shout, "shout");
gesture!(Dance, "dance");
gesture!(Jump, "jump");
gesture!(Spin, "spin");

/// An algorithm inside the four celebrations. The innermost speaks first.
pub(crate) type Celebrated<C> = Spin<Jump<Dance<Shout<C>>>>;

pub(crate) fn celebrated<C: Combat>(combat: C) -> Celebrated<C> {
    Spin(Jump(Dance(Shout(combat))))
}
