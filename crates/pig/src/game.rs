//! Games between two strategies, as the lab plays them.

use std::hint::select_unpredictable;
use std::num::NonZeroUsize;

use astragal_core::text::grouped;
use astragal_core::{
    About, Control, Game, GameId, Measures, Outcome, Random, Result, Step, Stream, Worker,
};
use astragal_files::Files;

use crate::cup::Cup;
use crate::strategy::{Chooser, Name, Policy, Strategies, Strategy};
use crate::turn::Turn;
use crate::{Ending, Event, Pig, PigRules, Score, Seat};

/// Rules with a strategy in each seat, ready to play. [`Pig::seat`] makes one.
pub struct Match {
    pub(crate) rules: PigRules,
    pub(crate) cup: Cup,
    pub(crate) strategies: [Strategy; 2],
    /// See [`Cup::list`].
    listed: Option<Vec<Score>>,
    digests: Vec<(String, String)>,
}

/// How a game went.
struct Summary {
    ending: Ending,
    turns: u32,
    throws: u64,
    loser_score: u32,
}

/// Hears the events of a watched game.
type Watcher<'a> = Option<&'a mut dyn FnMut(Event) -> Result<()>>;

impl Match {
    pub(crate) fn new(
        pig: &Pig,
        rules: PigRules,
        files: &Files,
        control: &Control,
    ) -> Result<Self> {
        let maker = Strategies::new(pig, &rules, files, control);
        let (first, second): (Name, Name) = (rules.first.parse()?, rules.second.parse()?);
        let strategies = [maker.seated(&first, &second)?, maker.seated(&second, &first)?];
        let mut digests = Vec::new();
        for (role, name) in [("first", &first), ("second", &second)] {
            digests.extend(maker.digest(name)?.map(|digest| (role.to_owned(), digest)));
        }
        let cup = Cup::new(&rules);
        Ok(Self { listed: cup.list(), rules, cup, strategies, digests })
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> &PigRules {
        &self.rules
    }

    pub(crate) fn choosers(&self, control: &Control) -> Result<[Chooser<'_>; 2]> {
        let [first, second] =
            self.strategies.each_ref().map(|s| s.chooser(self.rules.goal, control));
        Ok([first?, second?])
    }

    /// Plays one game. `holds` is given the mover, the turn so far and the other bank.
    ///
    /// The loop takes a throw at a time and hands over the dice by selecting, not by branching.
    #[inline(always)]
    fn run(
        &self,
        mut stream: Stream,
        control: &Control,
        mut holds: impl FnMut(Seat, &Turn, u32) -> Result<bool>,
        mut watcher: Watcher,
    ) -> Result<Summary> {
        let PigRules { goal, max_turns, .. } = self.rules;
        let (mut turn, mut them, mut turns, mut throws) = (Turn::new(0), 0, 0, 0);
        while turns < max_turns {
            control.check()?;
            // A turn has at most `goal` throws, so this many turns take only a moment.
            let pause_at = max_turns.min(turns + (1 << (22 - goal.ilog2())));
            while turns < pause_at {
                let (mover, mut numbers) = (Seat::after(turns), Vec::new());
                let is_first_throw = turn.points == 0;
                turn.add(self.throw(&mut stream, watcher.is_some().then_some(&mut numbers)));
                throws += 1;
                if let Some(watcher) = &mut watcher {
                    if is_first_throw {
                        watcher(Event::Turn { player: mover })?;
                    }
                    watcher(Event::throw(mover, &self.cup, numbers, &turn))?;
                }
                if turn.wins(goal) {
                    let ending = Ending::won_by(mover);
                    return Ok(Summary { ending, turns: turns + 1, throws, loser_score: them });
                }
                let held = holds(mover, &turn, them)?;
                if let Some(watcher) = watcher.as_mut().filter(|_| held) {
                    watcher(Event::hold(mover, &turn))?;
                }
                let ends = held | turn.is_lost();
                let score = turn.score();
                turn.bank = select_unpredictable(ends, them, turn.bank);
                turn.points = select_unpredictable(ends, 0, turn.points);
                them = select_unpredictable(ends, score, them);
                turns += u32::from(ends);
            }
        }
        Ok(Summary { ending: Ending::Unfinished, turns, throws, loser_score: turn.bank.min(them) })
    }

    #[inline(always)]
    fn throw(&self, stream: &mut Stream, mut numbers: Option<&mut Vec<u32>>) -> Score {
        let Some(listed) = &self.listed else {
            return self.cup.throw(stream, |die| numbers.iter_mut().for_each(|all| all.push(die)));
        };
        let index = stream.below(listed.len() as u32);
        if let Some(numbers) = numbers {
            numbers.extend(self.cup.listed_dice(index));
        }
        listed[index as usize]
    }
}

/// Asks the mover's strategy, if the choice is free.
fn ask(choosers: &mut [Chooser; 2]) -> impl FnMut(Seat, &Turn, u32) -> Result<bool> {
    |mover, turn, them| {
        Ok(turn.is_free() && choosers[mover as usize].holds(turn.bank, them, turn.points)?)
    }
}

impl Game for Match {
    fn about(&self) -> About {
        let note = format!(
            "Some games were not won within {} turns. Raise `max_turns`, lower `goal`, or let the \
             strategies hold sooner.",
            grouped(self.rules.max_turns)
        );
        let outcomes = [
            Outcome::new("first_wins", "first player wins"),
            Outcome::new("second_wins", "second player wins"),
            Outcome::from("unfinished").with_note(note),
        ];
        let mut about = About::new(outcomes, ["turns", "throws", "loser_score"]);
        about.digests.clone_from(&self.digests);
        about
    }

    fn play(&self, id: GameId, measures: &mut Measures) -> Result<usize> {
        self.worker(&Control::with_threads(NonZeroUsize::MIN))?.play(id, measures)
    }

    fn worker(&self, control: &Control) -> Result<Box<dyn Worker + '_>> {
        let choosers = self.choosers(control)?;
        Ok(Box::new(Player { game: self, choosers, control: control.clone() }))
    }

    fn watch(
        &self,
        id: GameId,
        control: &Control,
        show: &mut dyn FnMut(Step) -> Result<()>,
    ) -> Result<()> {
        let names = ["First", "Second"].map(String::from);
        let mut watcher = |event: Event| {
            let text = match event {
                Event::Hold { player, turn, .. } => {
                    format!("{} holds and banks {turn}\n", names[player as usize])
                }
                _ => event.text(&names),
            };
            let pause = matches!(event, Event::Hold { .. } | Event::Throw { effect: Some(_), .. });
            let event = serde_json::to_value(event).expect("events have only text for keys");
            show(Step { event, text, pause })
        };
        let mut choosers = self.choosers(control)?;
        let summary = self.run(id.stream(), control, ask(&mut choosers), Some(&mut watcher))?;
        watcher(Event::GameOver { outcome: summary.ending })
    }
}

struct Player<'a> {
    game: &'a Match,
    choosers: [Chooser<'a>; 2],
    control: Control,
}

impl Worker for Player<'_> {
    fn play(&mut self, id: GameId, measures: &mut Measures) -> Result<usize> {
        let Self { game, choosers, control } = self;
        let summary = match *choosers {
            // Two thresholds can be compared without a branch on whose turn it is.
            [Chooser::Known(&Policy::Hold(first)), Chooser::Known(&Policy::Hold(second))] => {
                let holds = |mover, turn: &Turn, _| {
                    Ok(turn.is_free() & (turn.points >= [first, second][mover as usize]))
                };
                game.run(id.stream(), control, holds, None)
            }
            _ => game.run(id.stream(), control, ask(choosers), None),
        }?;
        let values = [summary.turns.into(), summary.throws as f64, summary.loser_score.into()];
        measures.iter_mut().zip(values).for_each(|(measure, value)| *measure = Some(value));
        Ok(summary.ending as usize)
    }
}
