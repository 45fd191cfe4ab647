//! Words for who wins a series of graphs.

use std::collections::{BTreeMap, BTreeSet};

use crate::facts::{Series, Verdict};
use crate::level::{Extent, Level};
use crate::period::{Case, FORETOLD, JointLaw, Law};
use crate::prose::{capitalised, count, grouped, list, two_way_range};

/// The winners of more graphs are counted, and left to the chart.
const MOST_LISTED: usize = 12;

/// A place in a series whose winner is known.
type Solved<'a> = (&'a [Level], Verdict);

/// What the solved graphs have in common.
pub(super) struct Pattern {
    /// A sentence without its full stop.
    pub answer: String,
    /// The values on which it was seen.
    pub range: String,
    pub form: Form,
    /// Further sentences, each after a space.
    pub remarks: String,
    /// In one parameter, the period of the winners.
    pub period: Option<i64>,
    /// In several parameters, what holds along one of them while the others stand still.
    pub lines: Vec<Line>,
}

pub(super) enum Form {
    /// It reads like a law, which the reader must not take for proved.
    Law,
    /// It names every graph.
    List,
    Count,
}

pub(super) struct Line {
    /// The parameter that varies, and the places of the line.
    pub axis: usize,
    pub places: Vec<Vec<Level>>,
    pub fixed: String,
    pub law: String,
    pub range: String,
    pub exceptions: String,
}

impl Pattern {
    fn new(answer: String, range: String, form: Form) -> Self {
        Self { answer, range, form, remarks: String::new(), period: None, lines: Vec::new() }
    }

    pub fn of(series: &Series) -> Self {
        let known = series.points.iter().map(|(place, point)| Some((&place[..], point.verdict()?)));
        let Some(mut solved) = known.collect::<Option<Vec<Solved>>>() else {
            let places = series.points.iter().filter(|(_, point)| point.tally.solved() > 0);
            return counted(series, range(&series.axes, places.map(|(place, _)| &place[..])));
        };
        solved.retain(|case| case.1 != Verdict::Unknown);
        let range = range(&series.axes, solved.iter().map(|case| case.0));
        match series.axes.len() {
            _ if solved.is_empty() => {
                Self::new(format!("No {} was solved", series.name()), range, Form::List)
            }
            _ if series.is_picked => counted(series, range),
            1 => in_one_parameter(series, &solved, range),
            _ => in_several_parameters(series, &solved, range),
        }
    }
}

fn values(name: &str, numbers: impl IntoIterator<Item = i64>) -> String {
    format!("{name} = {}", numbers.into_iter().map(Level::from).collect::<Extent>())
}

/// A set of places, without claiming any that it lacks.
pub(super) fn range<'a>(axes: &[String], places: impl Iterator<Item = &'a [Level]>) -> String {
    let places: Vec<_> = places.collect();
    let extents: Vec<Extent> =
        (0..axes.len()).map(|axis| places.iter().map(|place| place[axis].clone()).collect()).collect();
    let sides: Vec<_> =
        axes.iter().zip(&extents).map(|(name, extent)| format!("{name} = {extent}")).collect();
    let full: usize = extents.iter().map(|extent| extent.levels().map_or(0, BTreeSet::len)).product();
    if axes.len() == 1 || places.len() == full {
        return sides.join(" with ");
    }
    let natural = |level: &Level| u64::try_from(level.whole()?).ok();
    let pairs = places.iter().map(|place| Some((natural(&place[0])?, natural(&place[1])?)));
    let pairs = pairs.collect::<Option<Vec<_>>>().filter(|_| axes.len() == 2);
    (pairs.and_then(|pairs| two_way_range([&axes[0], &axes[1]], pairs))).unwrap_or_else(|| {
        format!("{} of {}", count(places.len() as u64, "combination"), sides.join(" with "))
    })
}

/// Each of a few places: `n = 3 and 5`, `2x3 and 4x4`, `(a, b) = (1, 2)`.
pub(super) fn names<'a>(series: &Series, places: impl Iterator<Item = &'a [Level]>) -> String {
    let joined = |place: &[Level], sign| place.iter().map(Level::to_string).collect::<Vec<_>>().join(sign);
    match &series.axes[..] {
        [_] => range(&series.axes, places),
        [_, second] if !series.family.is_empty() && ["cols", "right"].contains(&&**second) => {
            list(places.map(|place| joined(place, "x")))
        }
        axes => {
            format!(
                "({}) = {}",
                axes.join(", "),
                list(places.map(|place| format!("({})", joined(place, ", "))))
            )
        }
    }
}

fn counted(series: &Series, range: String) -> Pattern {
    let (total, noun) = (series.total(), &series.noun);
    let ending = match total.solved() {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    let [wins, solved] = [total[Verdict::P1], total.solved()].map(grouped);
    let graphs = series.qualified(&format!("{noun}{ending}"));
    Pattern::new(format!("P1 wins {wins} of the {solved} {graphs} solved"), range, Form::Count)
}

fn one_by_one(series: &Series, solved: &[Solved]) -> String {
    let wins = [Verdict::P1, Verdict::P2].into_iter().filter_map(|winner| {
        let mut won = solved.iter().filter(|case| case.1 == winner).map(|case| case.0).peekable();
        won.peek()?;
        Some(format!("{} wins {}", winner.name(), names(series, won)))
    });
    wins.collect::<Vec<_>>().join("; ")
}

fn listed(series: &Series, solved: &[Solved], range: String) -> Pattern {
    Pattern::new(format!("On the {}, {}", series.name(), one_by_one(series, solved)), range, Form::List)
}

/// `even n`, `length mod 3 = 0 or 2`.
fn class(name: &str, period: i64, remainders: &[i64]) -> String {
    match (period, remainders) {
        (2, &[remainder]) => format!("{} {name}", if remainder == 0 { "even" } else { "odd" }),
        _ => {
            let remainders: Vec<_> = remainders.iter().map(i64::to_string).collect();
            format!("{name} mod {period} = {}", remainders.join(" or "))
        }
    }
}

/// The law in the parameter `name`, without its start and its exceptions.
fn statement(law: &Law, noun: &str, name: &str) -> String {
    let mut sides = Vec::<(Verdict, Vec<i64>)>::new();
    for (&remainder, &winner) in &law.winners {
        match sides.iter_mut().find(|side| side.0 == winner) {
            Some(side) => side.1.push(remainder),
            None => sides.push((winner, vec![remainder])),
        }
    }
    match &sides[..] {
        [(one, ones), (other, others)] => {
            let [ones, others] = [ones, others].map(|remainders| class(name, law.period, remainders));
            format!(
                "{} wins every {noun} with {ones}, and {} every one with {others}",
                one.name(),
                other.name()
            )
        }
        _ => format!("{} wins every {noun} solved", sides[0].0.name()),
    }
}

fn full_statement(law: &Law, noun: &str, name: &str) -> String {
    let statement = statement(law, noun, name);
    match law.from {
        Some(from) => format!("from {name} = {from}, {statement}"),
        None if law.exceptions.is_empty() => statement,
        None => format!("{statement}, except {}", values(name, law.exceptions.iter().copied())),
    }
}

/// Where a law was seen.
fn covered(law: &Law, cases: &[Case], name: &str) -> String {
    values(name, cases.iter().map(|case| case.0).filter(|&x| Some(x) >= law.from))
}

fn in_one_parameter(series: &Series, solved: &[Solved], range: String) -> Pattern {
    let (name, noun) = (&series.axes[0], series.name());
    let cases: Option<Vec<Case>> = solved.iter().map(|case| Some((case.0[0].whole()?, case.1))).collect();
    let cases = cases.unwrap_or_default();
    if let Some(law) = Law::find(&cases) {
        let answer = capitalised(&full_statement(&law, &noun, name));
        let mut pattern = Pattern::new(answer, covered(&law, &cases, name), Form::Law);
        if law.from.is_some() {
            pattern.remarks = format!(" Before that, it fails at {}.", values(name, law.exceptions));
        }
        return Pattern { period: Some(law.period), ..pattern };
    }
    for parity in [0, 1] {
        let (half, rest): (Vec<Solved>, Vec<Solved>) =
            solved.iter().partition(|case| case.0[0].whole().is_some_and(|x| x.rem_euclid(2) == parity));
        if !cases.is_empty() && half.len() > FORETOLD && half.iter().all(|case| case.1 == half[0].1) {
            let [these, others] = [parity, 1 - parity].map(|parity| class(name, 2, &[parity]));
            let (winner, rest) = (half[0].1.name(), one_by_one(series, &rest));
            let answer = format!("{winner} wins every {noun} with {these}. With {others}, {rest}");
            return Pattern::new(answer, range, Form::Law);
        }
    }
    if solved.len() > 2 * MOST_LISTED { counted(series, range) } else { listed(series, solved, range) }
}

fn in_several_parameters(series: &Series, solved: &[Solved], range: String) -> Pattern {
    let by_n = by_the_parity_of_n(series, solved, &range);
    if let Some((pattern, true)) = by_n {
        return pattern;
    }
    let mut pattern = match jointly(series, solved).or(by_n.map(|(pattern, _)| pattern)) {
        Some(pattern) => pattern,
        None if solved.len() <= MOST_LISTED => listed(series, solved, range),
        None => counted(series, range),
    };
    // Of equally telling parameters, the last.
    let along = (0..series.axes.len()).map(|axis| lines(series, solved, axis));
    pattern.lines = along.max_by_key(|(foretold, _)| *foretold).map(|(_, lines)| lines).unwrap_or_default();
    pattern
}

/// One winner, or one for each parity of the number of vertices; and whether that has no exception.
fn by_the_parity_of_n(series: &Series, solved: &[Solved], range: &str) -> Option<(Pattern, bool)> {
    let parity = |place: &[Level]| series.points[place].n.map_or(0, |n| n as i64 % 2);
    // Each case gets a number of its own, which has the parity of its n.
    let cases: Vec<_> = solved.iter().zip(0..).map(|(case, i)| (2 * i + parity(case.0), case.1)).collect();
    let law = Law::by_parity(&cases)?;
    let mut answer = statement(&law, &series.name(), "n");
    if !law.exceptions.is_empty() {
        answer +=
            &format!(", except {}", names(series, law.exceptions.iter().map(|&x| solved[x as usize / 2].0)));
    }
    Some((Pattern::new(answer, range.to_owned(), Form::Law), law.exceptions.is_empty()))
}

fn jointly(series: &Series, solved: &[Solved]) -> Option<Pattern> {
    const MOST_CLASSES: usize = 4;
    let whole = |case: &Solved| Some((case.0.iter().map(Level::whole).collect::<Option<_>>()?, case.1));
    let cases: Vec<(Vec<i64>, Verdict)> = solved.iter().map(whole).collect::<Option<_>>()?;
    let law = JointLaw::find(&cases)?;
    let classes = |winner| law.winners.iter().filter(move |class| *class.1 == winner).map(|class| class.0);
    let mut players = [Verdict::P1, Verdict::P2];
    players.sort_by_key(|&player| classes(player).count());
    let describe = |remainders: &Vec<i64>| {
        let periodic = (0..remainders.len()).filter(|&axis| law.periods[axis] > 1);
        list(periodic.map(|axis| class(&series.axes[axis], law.periods[axis], &[remainders[axis]])))
    };
    let (few, [rare, usual]) =
        (classes(players[0]).map(describe).collect::<Vec<_>>(), players.map(Verdict::name));
    let noun = series.name();
    let mut answer = match few.len() {
        0 => format!("{usual} wins every {noun} solved"),
        1..=MOST_CLASSES => {
            format!(
                "{rare} wins every {noun} with {}, and {usual} every other one solved",
                few.join(", or with ")
            )
        }
        _ => {
            let periods =
                series.axes.iter().zip(&law.periods).map(|(name, period)| format!("{period} in {name}"));
            format!("the winners of the {noun} repeat with a period of {}", list(periods))
        }
    };
    let starts =
        series.axes.iter().zip(&law.from).filter_map(|(name, &from)| Some(format!("{name} = {}", from?)));
    let starts: Vec<_> = starts.collect();
    if !starts.is_empty() {
        answer = format!("from {}, {answer}", list(starts));
    }
    let paired = || solved.iter().map(|case| case.0).zip(&cases);
    let within = paired().filter(|(_, case)| law.covers(&case.0)).map(|(place, _)| place);
    let mut pattern = Pattern::new(capitalised(&answer), range(&series.axes, within), Form::Law);
    let mut broken = paired().filter(|(_, case)| law.is_broken_by(&case.0, case.1)).map(|it| it.0).peekable();
    if broken.peek().is_some() {
        pattern.remarks = format!(" Before that, it fails at {}.", names(series, broken));
    }
    Some(pattern)
}

/// The laws along one axis, and how many cases they foretell in all.
fn lines(series: &Series, solved: &[Solved], axis: usize) -> (usize, Vec<Line>) {
    let mut all = BTreeMap::<Vec<_>, Vec<Case>>::new();
    for &(place, winner) in solved {
        let Some(x) = place[axis].whole() else { return (0, Vec::new()) };
        let fixed =
            (0..place.len()).filter(|&other| other != axis).map(|other| (&series.axes[other], &place[other]));
        all.entry(fixed.collect()).or_default().push((x, winner));
    }
    let (name, mut foretold, mut lines) = (&series.axes[axis], 0, Vec::new());
    for (fixed, cases) in all {
        // Among many lines, a short one is plain by chance.
        let Some(law) = Law::find(&cases).filter(|law| law.foretold >= FORETOLD) else { continue };
        foretold += law.foretold;
        let exceptions = (!law.exceptions.is_empty()).then(|| values(name, law.exceptions.iter().copied()));
        let is_on_line = |place: &&[Level]| {
            (0..place.len())
                .filter(|&other| other != axis)
                .map(|other| &place[other])
                .eq(fixed.iter().map(|it| it.1))
        };
        lines.push(Line {
            axis,
            places: solved.iter().map(|case| case.0).filter(is_on_line).map(<[Level]>::to_vec).collect(),
            fixed: list(fixed.iter().map(|(name, level)| format!("{name} = {level}"))),
            law: full_statement(&law, &series.noun, name),
            range: covered(&law, &cases, name),
            exceptions: exceptions.unwrap_or_default(),
        });
    }
    (foretold, lines)
}
