//! Winners by the values of a few parameters: what one chart shows.

use std::collections::{BTreeMap, BTreeSet};

use wintable_graph::Graph;
use wintable_graph::families::{Shape, parameters};
use wintable_graph::graph6::decode;

use super::{FamilyCase, Member, Tally, Verdict};
use crate::level::Level;
use crate::origin::Origin;
use crate::prose::{count, list};

/// The most parameters that a chart has.
pub const MOST_AXES: usize = 3;
/// The one number in `params` that is no size: with another width, it is another strip.
pub const UNIT_WIDTH: &str = "width";

#[derive(Default)]
pub struct Series {
    /// Empty for the user's own graphs.
    pub family: String,
    /// The `params` of its first member, with `n` if that is a parameter too.
    pub params: String,
    /// What one row is called: `star`, `triangular grid`.
    pub noun: String,
    /// What sets it apart from others of that noun, such as a strip's edges.
    pub variant: Vec<String>,
    /// If it is of one table alone: that table's name without its ending, and as a sentence gives it.
    pub table: Option<(String, String)>,
    /// The parameters that have one value throughout, as in `rows = 2`.
    pub constants: Vec<String>,
    /// The names of the others, from one to [`MOST_AXES`].
    pub axes: Vec<String>,
    /// By their value on each axis.
    pub points: BTreeMap<Vec<Level>, Point>,
    /// Whether the rows were picked by something that may depend on the winner.
    pub is_picked: bool,
    /// Rows that lack a value on some axis.
    pub unplaced: u64,
    pub lacks_proofs: bool,
    pub origin: Origin,
    /// A graph that shows what they look like, and its parameters.
    pub example: Option<(Graph, String)>,
}

#[derive(Clone, Copy, Default)]
pub struct Point {
    pub tally: Tally,
    /// The vertices of a family's graph.
    pub n: Option<u64>,
}

impl Point {
    /// `None` if its rows differ.
    pub fn verdict(&self) -> Option<Verdict> {
        Verdict::ALL.into_iter().find(|&verdict| self.tally[verdict] == self.tally.total())
    }
}

/// A member, and the values of its parameters.
type Placed<'a> = (Vec<Level>, &'a FamilyCase, &'a Member);

impl Series {
    /// The members, sorted into series. Graphs share one only if they differ in nothing but numbers.
    pub fn of_members(members: &BTreeMap<FamilyCase, Member>) -> Vec<Self> {
        let mut kinds = BTreeMap::<_, Vec<Placed>>::new();
        for (case, member) in members {
            let (variant, numbers) = describe(case);
            let (names, levels): (Vec<_>, _) = numbers.into_iter().unzip();
            kinds.entry((&case.family, variant, names)).or_default().push((levels, case, member));
        }
        let mut all = Vec::new();
        for ((_, variant, names), placed) in kinds {
            // The first parameters get a chart for each of their values, until few enough are left.
            let varying = varying(&placed);
            let split = &varying[..varying.len().saturating_sub(MOST_AXES)];
            let mut groups = BTreeMap::<Vec<_>, Vec<_>>::new();
            for member in placed {
                groups
                    .entry(split.iter().map(|&axis| member.0[axis].clone()).collect())
                    .or_default()
                    .push(member);
            }
            all.extend(groups.values().map(|group| Self::of_group(&variant, &names, group)));
        }
        all
    }

    fn of_group(variant: &[String], names: &[&str], group: &[Placed]) -> Self {
        let (first_levels, first, _) = &group[0];
        let mut axes = varying(group);
        if axes.is_empty() {
            axes.push(names.len() - 1);
        }
        let constants = (0..names.len()).filter(|axis| !axes.contains(axis));
        let mut series = Self {
            family: first.family.clone(),
            params: if names.contains(&"n") {
                format!("{} n={}", first.params, first.n)
            } else {
                first.params.clone()
            },
            noun: noun(first),
            variant: variant.iter().filter(|words| !words.starts_with("lattice=")).cloned().collect(),
            constants: constants.map(|axis| format!("{} = {}", names[axis], first_levels[axis])).collect(),
            axes: axes.iter().map(|&axis| names[axis].to_owned()).collect(),
            example: example(group),
            ..Self::default()
        };
        for (levels, case, member) in group {
            let point =
                series.points.entry(axes.iter().map(|&axis| levels[axis].clone()).collect()).or_default();
            point.tally += member.verdict.into();
            point.n = Some(case.n);
            series.lacks_proofs |= !member.is_proved && member.verdict != Verdict::Unknown;
            series.origin.include(&member.origin);
        }
        series
    }

    /// The values on an axis, in order.
    pub fn levels(&self, axis: usize) -> Vec<&Level> {
        Vec::from_iter(BTreeSet::from_iter(self.points.keys().map(|place| &place[axis])))
    }

    pub fn total(&self) -> Tally {
        self.points.values().map(|point| point.tally).sum()
    }

    /// The noun with all that sets the series apart: `grid (rows = 2)`.
    pub fn name(&self) -> String {
        self.qualified(&self.noun)
    }

    pub fn qualified(&self, noun: &str) -> String {
        let variant = (!self.variant.is_empty()).then(|| self.variant.join(" "));
        let remarks: Vec<_> = variant.into_iter().chain(self.constants.iter().cloned()).collect();
        let remarks = if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join(", ")) };
        let table = self.table.as_ref().map(|(_, label)| format!(" of {label}")).unwrap_or_default();
        format!("{noun}{remarks}{table}")
    }
}

/// The parameters that have more than one value.
fn varying(placed: &[Placed]) -> Vec<usize> {
    let first = &placed[0].0;
    (0..first.len()).filter(|&axis| placed.iter().any(|member| member.0[axis] != first[axis])).collect()
}

/// What says which kind of graph a case is, and the numbers that say which one of that kind.
fn describe(case: &FamilyCase) -> (Vec<String>, Vec<(&str, Level)>) {
    let (mut variant, mut numbers) = (Vec::new(), Vec::new());
    for (name, value) in parameters(&case.params) {
        match Level::of(value).filter(Level::is_number) {
            Some(level) if name != UNIT_WIDTH => numbers.push((name, level)),
            _ => variant.push(format!("{name}={value}")),
        }
    }
    match case.family.as_str() {
        "spider" => variant.push(count(numbers.len() as u64, "leg")),
        "circulant" => variant.push(count(numbers.len() as u64, "jump")),
        _ => {}
    }
    // In the other families, n follows from the parameters.
    if numbers.is_empty() || matches!(case.family.as_str(), "circulant" | "petersen") {
        numbers.push(("n", Level::from(case.n as i64)));
    }
    (variant, numbers)
}

fn noun(case: &FamilyCase) -> String {
    match (case.family.as_str(), case.param::<String>("lattice")) {
        ("complete", _) => "complete graph".to_owned(),
        ("bipartite", _) => "complete bipartite graph".to_owned(),
        ("petersen", _) => "Petersen graph".to_owned(),
        (family, Some(lattice)) => format!("{lattice} {family}"),
        (family, None) => family.to_owned(),
    }
}

/// The member with the most edges among the small ones, unless everybody knows what the family looks like.
fn example(group: &[Placed]) -> Option<(Graph, String)> {
    let is_unfamiliar = |case: &FamilyCase| {
        matches!(case.family.as_str(), "strip" | "spider" | "circulant") || case.params.contains("lattice=")
    };
    let small = group.iter().filter(|(_, case, member)| is_unfamiliar(case) && member.graph.is_some());
    let (_, case, member) = small.max_by_key(|(_, case, _)| (case.p, case.n))?;
    let graph = decode(member.graph.as_ref()?).ok()?.with_shape(Shape::of(&case.family, &case.params));
    let numbers = describe(case).1.into_iter().map(|(name, level)| format!("{name} = {level}"));
    Some((graph, list(numbers)))
}
