use astragal_core::{Control, Error, Result, Seed, text};
use astragal_results::{Effect, Header, Impact, Kind};
use astragal_rules::{Design, Knob, Setting, typed};
use indexmap::IndexMap;

use crate::check_games;
use crate::compare::Judge;
use crate::engine::{Plan, Sheet, Table};
use crate::metric::{self, Metric};
use crate::setup::{Setup, Side};
use crate::tally::{Contrast, Tally};
use crate::vary::decimal;

/// How many rules share one table with the baseline. Every thread holds two players for each.
const RULES_AT_A_TABLE: usize = 64;

/// What [`impact`] plays.
#[derive(Clone, Debug, PartialEq)]
pub struct ImpactOptions {
    /// The outcome or measure to watch: the game's first outcome unless given.
    pub metric: Option<String>,
    /// Steps to take in place of the usual ones, as `KEY=N`. A `*` stands for every kind.
    pub steps: Vec<Setting>,
    /// How many games each step plays: 20,000 by default.
    pub games: u64,
    /// The seed, drawn unless given.
    pub seed: Option<Seed>,
}

impl Default for ImpactOptions {
    fn default() -> Self {
        Self { metric: None, steps: Vec::new(), games: 20_000, seed: None }
    }
}

/// Moves each numeric rule a step down and a step up, and ranks the steps by their effect.
///
/// Illegal steps are skipped. If `control` is stopped, the result covers fewer games or fewer rules
/// and is marked as partial.
pub fn impact(design: &Design, options: &ImpactOptions, control: &Control) -> Result<Impact> {
    let seed = options.seed.unwrap_or_else(Seed::draw);
    let setup = Setup::new(design, &[])?;
    let subject = setup.build(control)?.subject;
    let about = &subject.about;
    let metric = options
        .metric
        .as_ref()
        .map_or(Ok(Metric::Rate { outcome: 0 }), |name| Metric::named(name, about))?;
    let name = metric.name(about);
    let label = match metric {
        Metric::Rate { outcome } => Some(about.outcomes[outcome].label.clone()),
        Metric::Mean { .. } => None,
        Metric::Percentile { .. } => {
            return Err(Error::input(format!("`{name}` is a percentile"))
                .help("impact ranks rules by an outcome's rate or a measure's mean"));
        }
    };
    let mut knobs = setup.rules.knobs();
    if knobs.is_empty() {
        return Err(Error::input(
            "none of this game's rules is a number, so there is nothing to move",
        ));
    }
    let steps = set_steps(&mut knobs, &options.steps, design)?;
    let legal =
        |knob| moves(knob).filter(|step| Setup::new(design, std::slice::from_ref(step)).is_ok());
    let groups: Vec<Vec<Setting>> = knobs
        .chunks(RULES_AT_A_TABLE)
        .map(|knobs| knobs.iter().flat_map(legal).collect())
        .collect();
    let sides = groups.iter().map(|group| group.len() as u64 + 1).sum();
    let jobs = vec![1..check_games(options.games, sides)? + 1; groups.len()];
    let set_up = |job: usize, control: &Control| {
        let mut sides = vec![setup.build(control)?];
        for step in &groups[job] {
            sides.extend(Side::if_legal(design, std::slice::from_ref(step), control)?);
        }
        Ok(Table::new(sides.into_iter().map(|side| side.keeping(&[&name]))))
    };

    control.begin("games", options.games * sides);
    let (mut findings, mut finished) = (Findings::default(), 0);
    let unfinished = Plan::new(seed, &jobs, &set_up).play_jobs(control, |_, sheet| {
        findings.add(&sheet, &name);
        finished += 1;
        Ok(())
    })?;
    if finished == 0 {
        findings.add(&unfinished.ok_or_else(Error::interrupted)?, &name);
    }
    Ok(Impact {
        header: Header::new(Kind::Impact),
        game: subject.game,
        rules: subject.rules,
        seed,
        games: findings.games,
        metric: name,
        label,
        baseline: findings.baseline,
        steps,
        varies: findings.varies(),
        partial: finished < jobs.len(),
        effects: findings.ranked(&knobs),
    })
}

/// Gives `knobs` the steps that were asked for, and returns those.
fn set_steps(
    knobs: &mut [Knob],
    steps: &[Setting],
    design: &Design,
) -> Result<IndexMap<String, f64>> {
    let mut given = IndexMap::new();
    for step @ Setting { key, value } in steps {
        let refuse = |cause: &str| Error::input(format!("cannot take the step {step}: {cause}"));
        let size = value.as_f64().or_else(|| typed::number(value.as_str()?).ok());
        let size = size
            .filter(|&size| size > 0.0)
            .ok_or_else(|| refuse("it must be a number above zero"))?;
        if !knobs.iter().any(|knob| matches(key, &knob.key)) {
            let known = knobs.iter().map(|knob| &knob.key);
            return Err(refuse("no such rule is a number").suggest(key, known));
        }
        let mut possible = false;
        for knob in knobs.iter_mut().filter(|knob| matches(key, &knob.key)) {
            knob.step = size;
            possible |= moves(knob).any(|step| Setup::new(design, &[step]).is_ok());
        }
        if !possible {
            return Err(refuse("it gives illegal rules both down and up"));
        }
        given.insert(key.clone(), size);
    }
    Ok(given)
}

fn matches(pattern: &str, key: &str) -> bool {
    let names = || pattern.split('.').map(|name| name.trim().trim_matches('"'));
    names().count() == key.split('.').count()
        && names()
            .zip(key.split('.'))
            .all(|(typed, name)| typed == "*" || text::same_name(typed, name))
}

/// The step down and the step up, in decimal so that 0.33 + 0.05 is 0.38.
fn moves(knob: &Knob) -> impl Iterator<Item = Setting> {
    let sizes = decimal(&knob.value.to_string()).zip(decimal(&knob.step.to_string()));
    let ends =
        sizes.into_iter().flat_map(|(from, step)| [from.checked_sub(step), from.checked_add(step)]);
    ends.flatten().map(|to| Setting::new(&knob.key, to.normalize().to_string()))
}

#[derive(Default)]
struct Findings {
    games: u64,
    baseline: Option<f64>,
    /// The least and the greatest value that the metric had in any game.
    extent: Option<(i64, i64)>,
    contrasts: Vec<(Setting, Contrast)>,
}

impl Findings {
    fn add(&mut self, sheet: &Sheet, name: &str) {
        let sides = &sheet.table.sides;
        let metric_of = |side: &Side| Metric::find(name, &side.subject.about);
        self.games = sheet.games;
        self.baseline =
            metric_of(&sides[0]).and_then(|m| Some(m.estimate(&sheet.tallies[0])?.value));
        let extents = sides
            .iter()
            .zip(&sheet.tallies)
            .filter_map(|(side, tally)| extent(metric_of(side)?, tally));
        self.extent = extents.chain(self.extent).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let place = metric::names(&sides[0].subject.about).position(|known| known == name);
        for (index, (pairing, matching)) in
            sheet.pairings.iter().zip(&sheet.table.matchings).enumerate()
        {
            let contrasts =
                pairing.contrasts(matching, &sheet.tallies[0], &sheet.tallies[index + 1]);
            let step = sides[index + 1].origin.settings[0].clone();
            self.contrasts.extend(place.and_then(|place| contrasts[place]).map(|c| (step, c)));
        }
    }

    fn varies(&self) -> bool {
        self.extent.is_some_and(|(least, greatest)| least < greatest)
    }

    fn ranked(&self, knobs: &[Knob]) -> Vec<Effect> {
        if !self.varies() {
            return Vec::new();
        }
        let judge = Judge::new(self.contrasts.iter().map(|(_, contrast)| contrast));
        let values: IndexMap<_, _> = knobs.iter().map(|knob| (&knob.key, &knob.value)).collect();
        let effect = |(step, contrast): &(Setting, Contrast)| {
            let change = judge.difference(contrast);
            Some(Effect {
                key: step.key.clone(),
                from: (*values.get(&step.key)?).clone(),
                to: step.value.clone(),
                estimate: change.estimate,
                low: change.low,
                high: change.high,
                real: change.real,
            })
        };
        let mut effects: Vec<Effect> = self.contrasts.iter().filter_map(effect).collect();
        effects.sort_by(|a, b| b.estimate.abs().total_cmp(&a.estimate.abs()));
        effects
    }
}

/// The least and the greatest value of `metric` in one game. An outcome is 1 or 0.
fn extent(metric: Metric, tally: &Tally) -> Option<(i64, i64)> {
    match metric {
        Metric::Rate { outcome } => {
            let count = tally.outcomes[outcome].count;
            Some(((count == tally.games).into(), (count > 0).into()))
        }
        Metric::Mean { measure } | Metric::Percentile { measure, .. } => {
            Some((tally.measures[measure].min?.0, tally.measures[measure].max?.0))
        }
    }
}
