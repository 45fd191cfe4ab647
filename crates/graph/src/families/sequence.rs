//! A family along its one open range, as strips and their lengths. That is what a theorem is about.

use wintable_base::parameters::Parameters;
use wintable_base::{Progression, Range, Result, common_period, refuse};

use super::members::LIMIT;
use super::{Family, Strip};
use crate::Graph;

const MOST_SEQUENCES: usize = 10_000;
/// Far wider than any strip that can be proved, and narrow enough that a few units are a graph.
const WIDEST: usize = 64;
/// A value that is so many periods from 0 has a strip's graph, or none at all.
const PERIODS_TO_SETTLE: usize = 5;
/// From this length on, each further unit adds the same edges.
const REGULAR: usize = 3;

/// The members of a family in which one parameter grows without end, and the others stand still.
#[derive(Clone, Debug)]
pub struct Sequence {
    pub family: &'static str,
    /// The other parameters, as `params` spells them.
    pub fixed: String,
    pub parameter: String,
    /// The values that are asked for. Some may have no graph.
    pub values: Progression,
    /// The members that are too small to be a strip's, each with its value.
    pub small: Vec<(usize, Graph)>,
    /// All other members. The values of all runs have the same step.
    pub runs: Vec<Run>,
}

/// Members that are isomorphic to those of one strip: the k-th value has the k-th length.
#[derive(Clone, Debug)]
pub struct Run {
    pub strip: Strip,
    pub values: Progression,
    pub lengths: Progression,
    /// The vertices and edges at each length up to one past [`REGULAR`].
    sizes: Vec<[usize; 2]>,
}

impl Run {
    pub fn length_of(&self, value: usize) -> Option<usize> {
        self.values.index_of(value).map(|index| self.lengths.at(index))
    }

    /// The value from which vertices and edges grow in equal steps.
    pub fn regular_from(&self) -> usize {
        self.values.at(REGULAR)
    }

    fn size(&self, length: usize) -> [usize; 2] {
        let (base, next) = (self.sizes[REGULAR], self.sizes[REGULAR + 1]);
        let grown = |kind: usize| base[kind] + (length - REGULAR) * (next[kind] - base[kind]);
        self.sizes.get(length).copied().unwrap_or_else(|| [0, 1].map(grown))
    }
}

impl Sequence {
    /// The numbers of vertices and of edges of the member with this value, if there is one.
    pub fn size(&self, value: usize) -> Option<[usize; 2]> {
        let small = self.small.iter().find(|small| small.0 == value).map(|(_, graph)| size(graph));
        small.or_else(|| self.runs.iter().find_map(|run| Some(run.size(run.length_of(value)?))))
    }

    /// The family with what stands still: `cycle`, `grid (rows=3)`.
    pub fn name(&self) -> String {
        match self.fixed.as_str() {
            "" => self.family.to_owned(),
            fixed => format!("{} ({fixed})", self.family),
        }
    }
}

fn size(graph: &Graph) -> [usize; 2] {
    [graph.vertex_count(), graph.edge_count()]
}

/// What one value of the open parameter stands for.
pub(super) enum Case {
    Impossible,
    Small(Graph),
    /// With its length. The value that is one period higher has the same strip, and one more unit.
    Strip(Strip, usize),
}

/// Collects the sequences of one request.
pub(super) struct Sequences {
    family: &'static str,
    all: Vec<Sequence>,
}

impl Sequences {
    pub fn add(
        &mut self,
        fixed: &str,
        (parameter, values): (&str, Progression),
        period: usize,
        case: impl Fn(usize) -> Result<Case>,
    ) -> Result<()> {
        if values.from.max(values.step) > LIMIT {
            refuse!("the start and the step of an open range are at most {LIMIT}");
        } else if self.all.len() == MOST_SEQUENCES {
            refuse!("the request has more than the limit of {MOST_SEQUENCES} theorems");
        }
        let (family, fixed, parameter) = (self.family, fixed.trim().to_owned(), parameter.to_owned());
        let mut sequence = Sequence { family, fixed, parameter, values, small: Vec::new(), runs: Vec::new() };
        let (step, name) = (common_period(values.step, period), sequence.name());
        for first in (values.from..values.from + step).step_by(values.step) {
            for from in (first..).step_by(step).take(PERIODS_TO_SETTLE + 1) {
                match case(from).map_err(|error| error.at(&name))? {
                    Case::Impossible => {}
                    Case::Small(graph) => sequence.small.push((from, graph)),
                    Case::Strip(strip, length) => {
                        let sizes = first_sizes(&strip).map_err(|error| error.at(&name))?;
                        let lengths = Progression { from: length, step: step / period };
                        sequence.runs.push(Run { strip, values: Progression { from, step }, lengths, sizes });
                        break;
                    }
                }
            }
        }
        if sequence.runs.is_empty() {
            refuse!("there is no such graph: {name} has none with that {}", sequence.parameter);
        }
        sequence.small.sort_by_key(|small| small.0);
        self.all.push(sequence);
        Ok(())
    }
}

fn first_sizes(strip: &Strip) -> Result<Vec<[usize; 2]>> {
    strip.check()?;
    refuse_too_wide(strip.width())?;
    let size = |length| if length < strip.shortest() { [0, 0] } else { size(&strip.graph(length)) };
    Ok((0..=REGULAR + 1).map(size).collect())
}

pub(super) fn refuse_too_wide(width: usize) -> Result<()> {
    if width > WIDEST {
        refuse!("a theorem allows {WIDEST} vertices in the unit that repeats, and this has {width}");
    }
    Ok(())
}

/// The values of an open range, which must all be at least `least`.
pub(super) fn open(name: &str, range: &Range, least: usize) -> Result<Option<Progression>> {
    match range.open() {
        Some(values) if values.from < least => {
            refuse!("--{name} {} is too small: this family needs at least {least}", values.from)
        }
        values => Ok(values),
    }
}

impl Family {
    /// Whether one of its ranges has no end, as in `3..`.
    pub fn is_open(&self) -> bool {
        !self.open_flags().is_empty()
    }

    /// The name of a parameter for each open range in it.
    fn open_flags(&self) -> Vec<&'static str> {
        let is_open = |text: &&str| text.parse::<Range>().is_ok_and(|range| range.open().is_some());
        let mut names = Vec::new();
        for parameter in self.clone().parameters() {
            let text = parameter.slot.spell().unwrap_or_default().concat();
            names.extend(text.split('/').filter(is_open).map(|_| parameter.name));
        }
        names
    }

    /// A sequence for each combination of the closed ranges. Fails unless just one range is open, and the
    /// family is a strip in that parameter.
    #[doc(hidden)]
    pub fn sequences(&self) -> Result<Vec<Sequence>> {
        let (family, open) = (self.about.name, self.open_flags());
        match open[..] {
            [] => refuse!("a theorem needs a range without an end, as in 3.."),
            [_] => {}
            [one, other, ..] if one == other => refuse!("only one range may be open, but --{one} has more"),
            [one, other, ..] => refuse!("only one range may be open: give --{one} or --{other} an end"),
        }
        self.refuse_idle_sampling()?;
        let mut sequences = Sequences { family, all: Vec::new() };
        self.definition.sequences(&mut sequences)?;
        if sequences.all.is_empty() {
            refuse!(
                "{family} does not repeat one unit as --{} grows, so it has no theorem: give that range an end",
                open[0]
            );
        }
        Ok(sequences.all)
    }
}
