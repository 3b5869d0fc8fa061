//! The dialog itself, in the shape that the classroom brief asks for.

use std::io::{BufRead, Write};

use anstyle::{AnsiColor, Style};
use astragal_core::text::printable;
use astragal_core::{Control, Random};

use super::input::Input;
use super::{Coach, DialogError, Review};
use crate::event::score_line;
use crate::strategy::Chooser;
use crate::turn::Turn;
use crate::{Ending, Event, Match, Seat};

type Result<T> = std::result::Result<T, DialogError>;

/// A game between a person, who sits first, and the computer.
///
/// [`Pig::play`](crate::Pig::play) is the short way to run one.
pub struct PigGame<'a, R, W> {
    game: &'a Match,
    choosers: [Chooser<'a>; 2],
    control: &'a Control,
    input: Input<R>,
    output: W,
    names: [String; 2],
    banks: [u32; 2],
    turn: Turn,
    pub(super) colour: bool,
    /// Gives hints and the review.
    pub(super) coach: Option<&'a Coach>,
    /// What the `first` strategy has typed, if it has the person's seat.
    pub(super) answers: Option<String>,
    /// All that has happened, if that is wanted.
    pub(super) history: Option<Vec<Event>>,
}

impl<'a, R: BufRead, W: Write> PigGame<'a, R, W> {
    /// A game by the rules of `game`, in which the computer plays the `second` strategy.
    pub fn new(game: &'a Match, input: R, output: W, control: &'a Control) -> Result<Self> {
        Ok(Self {
            game,
            choosers: game.choosers(control)?,
            control,
            input: Input::new(input),
            output,
            names: ["Player", "Computer"].map(String::from),
            banks: [0; 2],
            turn: Turn::default(),
            colour: false,
            coach: None,
            answers: None,
            history: None,
        })
    }

    /// Runs the whole dialog with the dice of `random`. Nothing else changes the banks.
    pub fn play_game(&mut self, random: &mut impl Random) -> Result<Ending> {
        let rules = &self.game.rules;
        self.print(Style::new().bold(), "Let's Play Pig\n\n")?;
        self.ask_name(Seat::First, &rules.dialog.your_name)?;
        self.ask_name(Seat::Second, &rules.dialog.computer_name)?;
        self.banks = [0; 2];
        let mut outcome = Ending::Unfinished;
        for mover in (0..rules.max_turns).map(Seat::after) {
            let points = match mover {
                Seat::First => self.player_turn(random)?,
                Seat::Second => self.computer_turn(random)?,
            };
            self.banks[mover as usize] = self.turn.bank + points;
            if self.turn.wins(rules.goal) {
                outcome = Ending::won_by(mover);
                break;
            }
        }
        self.tell(Event::GameOver { outcome })?;
        if let (Some(coach), Some(history)) = (self.coach, &self.history) {
            self.print(Style::new(), &format!("\n{}", Review::new(coach, history)))?;
        }
        self.output.flush().map_err(DialogError::Write)?;
        Ok(outcome)
    }

    /// Runs one turn of the person, and returns its points: 0 after a bust or a wipe.
    pub fn player_turn(&mut self, random: &mut impl Random) -> Result<u32> {
        self.take_turn(Seat::First, random, Self::person_holds)
    }

    /// Runs one turn of the computer, and returns its points: 0 after a bust or a wipe.
    pub fn computer_turn(&mut self, random: &mut impl Random) -> Result<u32> {
        self.take_turn(Seat::Second, random, |game| game.strategy_holds(Seat::Second))
    }

    /// Prints a throw: who threw what, the turn's points, and the bank plus those points.
    pub fn print_score(&mut self, name: &str, roll: &str, turn: u32, score: u32) -> Result<()> {
        let style = if turn == 0 { AnsiColor::Red.on_default() } else { Style::new() };
        self.print(style, &score_line(name, roll, turn, score))
    }

    fn take_turn(
        &mut self,
        mover: Seat,
        random: &mut impl Random,
        holds: fn(&mut Self) -> Result<bool>,
    ) -> Result<u32> {
        let Match { rules, cup, .. } = self.game;
        self.turn = Turn::new(self.banks[mover as usize]);
        self.tell(Event::Turn { player: mover })?;
        while !self.turn.is_lost() && !self.turn.wins(rules.goal) {
            self.control.check()?;
            if self.turn.is_free() && holds(self)? {
                self.tell(Event::hold(mover, &self.turn))?;
                break;
            }
            let (score, numbers) = cup.show(random);
            self.turn.add(score);
            self.tell(Event::throw(mover, cup, numbers, &self.turn))?;
        }
        Ok(self.turn.points)
    }

    fn strategy_holds(&mut self, seat: Seat) -> Result<bool> {
        let (Turn { bank, points, .. }, them) = (self.turn, self.banks[seat.other() as usize]);
        Ok(points > 0 && self.choosers[seat as usize].holds(bank, them, points)?)
    }

    fn person_holds(&mut self) -> Result<bool> {
        if let Some(coach) = self.coach {
            let hint = coach.hint(self.turn.bank, self.banks[1], self.turn.points);
            self.print(AnsiColor::Cyan.on_default(), &format!("{hint}\n"))?;
        }
        let holds = self.answers.is_some() && self.strategy_holds(Seat::First)?;
        let answer = self.ask("Roll(Y/N)? ", if holds { "n" } else { "y" })?;
        Ok(!answer.eq_ignore_ascii_case("y"))
    }

    fn ask_name(&mut self, seat: Seat, prompt: &str) -> Result<()> {
        let prompt: Vec<_> = prompt.split('\n').map(printable).collect();
        let name = self.ask(&prompt.join("\n"), &self.names[seat as usize].clone())?;
        if !name.is_empty() {
            self.names[seat as usize] = name;
        }
        Ok(())
    }

    /// The person's answer to `prompt`, or `stand_in` if a strategy has the seat.
    fn ask(&mut self, prompt: &str, stand_in: &str) -> Result<String> {
        self.print(Style::new(), prompt)?;
        if let Some(answers) = &mut self.answers {
            answers.extend([stand_in, "\n"]);
            return Ok(stand_in.into());
        }
        self.output.flush().map_err(DialogError::Write)?;
        self.input.line()
    }

    fn tell(&mut self, event: Event) -> Result<()> {
        match &event {
            Event::Throw { player, roll, turn, score, .. } => {
                self.print_score(&self.names[*player as usize].clone(), roll, *turn, *score)?;
            }
            Event::Hold { .. } => {}
            _ => self.print(Style::new().bold(), &event.text(&self.names))?,
        }
        if let Some(history) = &mut self.history {
            history.push(event);
        }
        Ok(())
    }

    fn print(&mut self, style: Style, text: &str) -> Result<()> {
        let style = if self.colour { style } else { Style::new() };
        write!(self.output, "{style}{text}{style:#}").map_err(DialogError::Write)
    }
}
