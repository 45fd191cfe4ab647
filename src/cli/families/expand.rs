//! Checks the flags of a family as a whole, and lists its graphs without building any.

use super::{
    Cube, EdgeCounts, Family, Lattice, Order, RandomArgs, RegularArgs, Rings, Sampling, Sides, TreeArgs,
};
use crate::Graph;
use crate::error::{Result, refuse};
use crate::graph::families::{Draw, Recipe, Recipes, Shape, connected};
use crate::notice::notice;
use crate::range::Range;

const MAX_GRAPHS: u128 = 1_000_000_000_000;
const LIMIT: usize = Graph::MAX_VERTICES;

impl Family {
    /// Checks the whole request, and lists its graphs without building any.
    pub fn recipes(&self) -> Result<Recipes> {
        let by_order = |order: &Order, least, shape: fn(usize) -> Shape| -> Result<Shapes> {
            Ok(Shapes::counted(sizes("n", &order.n, least)?.map(shape)))
        };
        let shapes = match self {
            Self::Cycle(order) => by_order(order, 3, |n| Shape::Cycle { n }),
            Self::Star(order) => by_order(order, 1, |n| Shape::Star { n }),
            Self::Path(order) => by_order(order, 1, |n| Shape::Path { n }),
            Self::Complete(order) => by_order(order, 1, |n| Shape::Complete { n }),
            Self::Wheel(order) => by_order(order, 4, |n| Shape::Wheel { n }),
            Self::Tree(args) => by_order(&args.order, 1, |n| Shape::Tree { n }),
            Self::Random(args) => args.shapes(),
            Self::Regular(args) => args.shapes(),
            Self::Bipartite(sides) => sides.shapes(),
            Self::Grid(lattice) => lattice.shapes([1, 1], |rows, cols| Shape::Grid { rows, cols }),
            Self::Cylinder(lattice) => lattice.shapes([1, 3], |rows, cols| Shape::Cylinder { rows, cols }),
            Self::Torus(lattice) => lattice.shapes([3, 3], |rows, cols| Shape::Torus { rows, cols }),
            Self::Hypercube(cube) => cube.shapes(),
            Self::Petersen(rings) => rings.shapes(),
            Self::Connected(order) => connected_graphs(&order.n),
        }?;
        shapes.recipes(match self {
            Self::Random(RandomArgs { sampling, .. })
            | Self::Tree(TreeArgs { sampling, .. })
            | Self::Regular(RegularArgs { sampling, .. }) => Some(sampling),
            _ => None,
        })
    }
}

/// The shapes of a request, before sampling.
struct Shapes {
    count: u128,
    iter: Box<dyn Iterator<Item = Shape> + Send>,
    /// How many combinations of the flags are impossible, and the rule that they break.
    left_out: Option<(u128, String)>,
}

impl Shapes {
    fn counted(iter: impl Iterator<Item = Shape> + Clone + Send + 'static) -> Self {
        Self { count: iter.clone().count() as u128, iter: Box::new(iter), left_out: None }
    }

    fn out_of(self, asked: u128, rule: impl Into<String>) -> Self {
        Self { left_out: (asked > self.count).then(|| (asked - self.count, rule.into())), ..self }
    }

    fn recipes(self, sampling: Option<&Sampling>) -> Result<Recipes> {
        let (first, samples) = sampling.map_or((0, 1), |s| s.sample.map_or((0, s.samples), |k| (k, 1)));
        if samples == 0 {
            refuse!("--samples must be at least 1");
        }
        let count = self.count.saturating_mul(samples.into());
        if count > MAX_GRAPHS {
            refuse!("the request has {count} graphs, more than the limit of 10^12");
        }
        match self.left_out {
            Some((_, rule)) if count == 0 => refuse!("there is no such graph: {rule}"),
            Some((1, rule)) => notice!("left out 1 impossible case: {rule}"),
            Some((cases, rule)) => notice!("left out {cases} impossible cases: {rule}"),
            None => {}
        }
        let seed = sampling.map(|sampling| sampling.seed);
        let iter = self.iter.flat_map(move |shape| {
            let draws = (0..samples).map(move |k| seed.map(|seed| Draw { seed, sample: first + k }));
            draws.map(move |draw| Recipe { shape, draw })
        });
        Ok(Recipes { count: count as u64, iter: Box::new(iter) })
    }
}

fn members(range: &Range, limit: usize) -> impl Iterator<Item = usize> + Clone + Send + use<> {
    range.up_to(limit as u64).map(|member| member as usize)
}

fn length(range: &Range) -> u128 {
    range.count_up_to(u64::MAX).into()
}

/// The members of a range of vertex counts, each from `least` to the limit.
fn sizes(
    flag: &str,
    range: &Range,
    least: usize,
) -> Result<impl Iterator<Item = usize> + Clone + Send + use<>> {
    if range.max() > LIMIT as u64 {
        refuse!("--{flag} {} is past the limit of {LIMIT} vertices", range.max());
    }
    if range.min() < least as u64 {
        refuse!("--{flag} {} is too small: this family needs at least {least}", range.min());
    }
    Ok(members(range, LIMIT))
}

fn connected_graphs(orders: &Range) -> Result<Shapes> {
    let (n, most) = (orders.max(), connected::MAX_VERTICES);
    if n > most as u64 {
        refuse!("--n {n} is past the built-in list, which ends at {most}: pipe `geng -c {n}` into --input -");
    }
    let lines = sizes("n", orders, 1)?.flat_map(connected::lines);
    Ok(Shapes::counted(lines.map(|graph6| Shape::Connected { graph6 })))
}

impl RandomArgs {
    fn shapes(&self) -> Result<Shapes> {
        let pairs = |n: usize| n * (n - 1) / 2;
        let orders = sizes("n", &self.order.n, 1)?;
        let largest = self.order.n.max() as usize;
        let counts = match &self.p {
            None => {
                let probs = self.prob.clone();
                let shapes =
                    move |n| probs.clone().into_iter().map(move |prob| Shape::WithProbability { n, prob });
                return Ok(Shapes::counted(orders.flat_map(shapes)));
            }
            Some(EdgeCounts::All) => format!("0..{}", pairs(largest)).parse()?,
            Some(EdgeCounts::These(counts)) => counts.clone(),
        };
        let count = orders.clone().map(|n| u128::from(counts.count_up_to(pairs(n) as u64))).sum();
        let asked = if matches!(self.p, Some(EdgeCounts::All)) {
            count
        } else {
            length(&self.order.n) * length(&counts)
        };
        if count == 0 || (count < asked && self.order.n.min() == self.order.n.max()) {
            let (p, most) = (counts.max(), pairs(largest));
            refuse!("--p {p} is too large: {largest} vertices have at most n(n-1)/2 = {most} edges");
        }
        let iter =
            orders.flat_map(move |n| members(&counts, pairs(n)).map(move |p| Shape::WithEdges { n, p }));
        Ok(Shapes { count, iter: Box::new(iter), left_out: None }.out_of(asked, "p is at most n(n-1)/2"))
    }
}

impl RegularArgs {
    fn shapes(&self) -> Result<Shapes> {
        let degrees = self.degree.clone();
        let shapes = sizes("n", &self.order.n, 1)?.flat_map(move |n| {
            let possible = members(&degrees, n - 1).filter(move |degree| n * degree % 2 == 0);
            possible.map(move |degree| Shape::Regular { n, degree })
        });
        let asked = length(&self.order.n) * length(&self.degree);
        Ok(Shapes::counted(shapes).out_of(asked, "the degree is below n, and n times the degree is even"))
    }
}

impl Rings {
    fn shapes(&self) -> Result<Shapes> {
        let steps = self.k.clone();
        let orders = sizes("n", &self.n, 6)?.filter(|n| n % 2 == 0);
        let shapes = orders.flat_map(move |n| {
            members(&steps, (n - 1) / 4).filter(|&k| k > 0).map(move |k| Shape::Petersen { n, k })
        });
        let rule = "--n counts the vertices of both rings, so it is even, and k is from 1 to below n/4";
        Ok(Shapes::counted(shapes).out_of(length(&self.n) * length(&self.k), rule))
    }
}

impl Cube {
    fn shapes(&self) -> Result<Shapes> {
        let most = LIMIT.ilog2() as usize;
        match (&self.dim, &self.n) {
            (Some(dims), _) if dims.max() > most as u64 => {
                refuse!(
                    "--dim {} is past the limit of {LIMIT} vertices, which is dimension {most}",
                    dims.max()
                )
            }
            (Some(dims), _) => Ok(Shapes::counted(members(dims, most).map(|dim| Shape::Hypercube { dim }))),
            (None, Some(orders)) => {
                let powers = sizes("n", orders, 1)?.filter(|n| n.is_power_of_two());
                let shapes = Shapes::counted(powers.map(|n| Shape::Hypercube { dim: n.ilog2() as usize }));
                Ok(shapes
                    .out_of(length(orders), "--n counts all vertices, so it is a power of two (see --dim)"))
            }
            (None, None) => refuse!("give --dim or --n"),
        }
    }
}

impl Sides {
    fn shapes(&self) -> Result<Shapes> {
        let sides = [("left", &self.left, 1), ("right", &self.right, 1)];
        two_sided(sides, &self.n, ("plus", |a, b| a + b), |left, right| Shape::Bipartite { left, right })
    }
}

impl Lattice {
    fn shapes(&self, least: [usize; 2], shape: fn(usize, usize) -> Shape) -> Result<Shapes> {
        let sides = [("rows", &self.rows, least[0]), ("cols", &self.cols, least[1])];
        two_sided(sides, &self.n, ("times", |a, b| a * b), shape)
    }
}

/// A family with two sides, each with its flag and least size, of which `--n` can replace either or both.
fn two_sided(
    sides: [(&str, &Option<Range>, usize); 2],
    orders: &Option<Range>,
    (operation, order): (&str, fn(usize, usize) -> usize),
    shape: fn(usize, usize) -> Shape,
) -> Result<Shapes> {
    let [(first, firsts, least_first), (second, seconds, least_second)] = sides;
    let whole = |least| format!("{least}..{LIMIT}").parse::<Range>();
    let these = sizes(first, &firsts.clone().map_or_else(|| whole(least_first), Ok)?, least_first)?;
    let those = sizes(second, &seconds.clone().map_or_else(|| whole(least_second), Ok)?, least_second)?;
    let pairs = these.flat_map(move |a| those.clone().map(move |b| (a, b)));
    match (firsts, seconds, orders) {
        (Some(firsts), Some(seconds), None) => {
            let (a, b) = (firsts.max() as usize, seconds.max() as usize);
            if order(a, b) > LIMIT {
                refuse!(
                    "--{first} {a} --{second} {b} has {} vertices, past the limit of {LIMIT}",
                    order(a, b)
                );
            }
            Ok(Shapes::counted(pairs.map(move |(a, b)| shape(a, b))))
        }
        (_, _, None) => refuse!("give --{first} and --{second}, or --n with at most one of them"),
        (Some(_), Some(_), Some(_)) => refuse!("--{first} and --{second} already fix --n: leave one out"),
        (_, _, Some(orders)) => {
            let given = firsts.as_ref().or(seconds.as_ref());
            // With --n alone, sides that can be swapped would give each graph twice.
            let swappable = given.is_none() && least_first == least_second;
            let mut by_order = vec![Vec::new(); LIMIT + 1];
            for (a, b) in pairs.filter(|&(a, b)| order(a, b) <= LIMIT && !(swappable && a > b)) {
                by_order[order(a, b)].push((a, b));
            }
            let found: Vec<_> = sizes("n", orders, 1)?.map(|n| by_order[n].clone()).collect();
            let missing = found.iter().filter(|pairs| pairs.is_empty()).count() as u128;
            let shapes = Shapes::counted(found.into_iter().flatten().map(move |(a, b)| shape(a, b)));
            let asked = given.map_or(shapes.count + missing, |given| length(given) * length(orders));
            let least = format!("at least {least_first} and {least_second}");
            Ok(shapes.out_of(asked, format!("n is {first} {operation} {second}, which are {least}")))
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::Error;

    #[derive(Parser)]
    struct Call {
        #[command(subcommand)]
        family: Family,
    }

    fn recipes(call: &str) -> Result<Recipes> {
        let words = ["test"].into_iter().chain(call.split(' '));
        Call::try_parse_from(words).map_err(Error::input)?.family.recipes()
    }

    #[test]
    fn requests_list_their_graphs_in_order() {
        for (call, expected) in [
            ("cycle --n 5,3", "5/5 3/3"),
            ("random --n 2..3 --p all", "2/0 2/1 3/0 3/1 3/2 3/3"),
            ("random --n 2..4 --p 3,6 --samples 2", "3/3 3/3 4/3 4/3 4/6 4/6"),
            ("random --n 3 --prob 1,0", "3/3prob=1 3/0prob=0"),
            ("regular --n 3..6 --degree 3", "4/6degree=3 6/9degree=3"),
            ("grid --n 4", "4/3rows=1 cols=4 4/4rows=2 cols=2"),
            ("grid --n 5..6 --cols 2", "6/7rows=3 cols=2"),
            ("cylinder --n 6", "6/6rows=1 cols=6 6/9rows=2 cols=3"),
            ("bipartite --n 4", "4/3left=1 right=3 4/4left=2 right=2"),
            ("hypercube --n 3..8", "4/4dim=2 8/12dim=3"),
            ("petersen", "10/15k=2"),
        ] {
            let Recipes { count, iter } = recipes(call).unwrap();
            let show =
                |r: Recipe| format!("{}/{}{}", r.build().vertex_count(), r.build().edge_count(), r.params());
            let shown: Vec<_> = iter.map(show).collect();
            assert_eq!((shown.join(" ").as_str(), shown.len() as u64), (expected, count), "{call}");
        }
    }

    #[test]
    fn a_sample_does_not_depend_on_the_rest_of_the_request() {
        let among = recipes("tree --n 8..9 --samples 5 --seed 3").unwrap().iter.nth(7).unwrap();
        let alone = recipes("tree --n 9 --sample 2 --seed 3").unwrap().iter.next().unwrap();
        assert_eq!(among.build(), alone.build());
    }

    #[test]
    fn bad_requests_name_their_cause() {
        for (call, cause) in [
            ("cycle --n 2..5", "at least 3"),
            ("cycle --n 9..3", "reversed"),
            ("cycle --n 1..4000000000", "limit of 1024"),
            ("random --n 5 --p 9..11", "= 10 edges"),
            ("random --n 3..5 --p 11", "= 10 edges"),
            ("random --n 5 --p 0.3", "--prob"),
            ("random --n 5 --prob 3", "use --p"),
            ("random --n 1..1024 --p all --samples 10000", "10^12"),
            ("tree --n 5 --samples 0", "at least 1"),
            ("regular --n 5 --degree 3", "is even"),
            ("grid --rows 33 --cols 32", "1056 vertices"),
            ("grid --rows 3", "--cols"),
            ("torus --n 7", "at least 3"),
            ("hypercube --dim 64", "limit"),
            ("petersen --n 8 --k 2", "below n/4"),
        ] {
            let error = recipes(call).err().unwrap().to_string();
            assert!(error.contains(cause), "{call}: {error}");
        }
    }
}
