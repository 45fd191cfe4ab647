//! Families with two sides, of which the number of vertices can replace either or both.

use wintable_base::{Progression, Range, Result, refuse};

use super::members::{LIMIT, Members, length, member, sizes};
use super::sequence::open;
use crate::Graph;

/// The name of a side, its sizes if they are given, and the least that it can be.
pub(super) type Side<'a> = (&'static str, &'a Option<Range>, usize);

/// A variant of a family, such as a lattice.
#[derive(Clone, Copy, Default)]
pub(super) struct Variant {
    /// What follows the two sides in `params`.
    pub params: &'static str,
    /// Whether swapping the sides gives another graph.
    pub is_lopsided: bool,
}

/// `order` gives the number of vertices from the sides, by the `operation` that a message names.
pub(super) fn members(
    sides: [Side; 2],
    orders: &Option<Range>,
    (operation, order): (&str, fn(usize, usize) -> usize),
    variant: Variant,
    build: impl Fn(usize, usize) -> Graph + Copy + Send + Sync + 'static,
) -> Result<Members> {
    let [(first, firsts, least_first), (second, seconds, least_second)] = sides;
    let member =
        move |(a, b)| member(format!("{first}={a} {second}={b}{}", variant.params), move |_| build(a, b));
    let [these, those] = sides
        .map(|(name, given, least)| sizes(name, &given.clone().unwrap_or((least..=LIMIT).into()), least));
    let (these, those) = (these?, those?);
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
            Ok(Members::of(pairs, member))
        }
        (_, _, None) => refuse!("give --{first} and --{second}, or --n with at most one of them"),
        (Some(_), Some(_), Some(_)) => refuse!("--{first} and --{second} already fix --n: leave one out"),
        (_, _, Some(orders)) => {
            let given = firsts.as_ref().or(seconds.as_ref());
            // With --n alone, sides that can be swapped would give each graph twice.
            let swappable = given.is_none() && least_first == least_second && !variant.is_lopsided;
            let mut by_order = vec![Vec::new(); LIMIT + 1];
            for (a, b) in pairs.filter(|&(a, b)| order(a, b) <= LIMIT && !(swappable && a > b)) {
                by_order[order(a, b)].push((a, b));
            }
            let found: Vec<_> = sizes("n", orders, 1)?.map(|n| by_order[n].clone()).collect();
            let missing = found.iter().filter(|pairs| pairs.is_empty()).count() as u128;
            let members = Members::of(found.into_iter().flatten(), member);
            let asked = given.map_or(members.count() + missing, |given| length(given) * length(orders));
            let least = format!("at least {least_first} and {least_second}");
            Ok(members.out_of(asked, format!("n is {first} {operation} {second}, which are {least}")))
        }
    }
}

/// Calls `add` for each size of the closed side: with that size as `params` spells it and as a number, and
/// with the name and the sizes of the open side.
pub(super) fn each_sequence(
    sides: [Side; 2],
    orders: &Option<Range>,
    mut add: impl FnMut(&str, usize, (&'static str, Progression)) -> Result<()>,
) -> Result<()> {
    let ([(first, Some(firsts), least_first), (second, Some(seconds), least_second)], None) = (sides, orders)
    else {
        refuse!("for a theorem, give --{} and --{}, one of them open, and no --n", sides[0].0, sides[1].0);
    };
    let (one, other) = ((first, firsts, least_first), (second, seconds, least_second));
    for ((growing, values, least), (name, range, least_fixed)) in [(one, other), (other, one)] {
        if let Some(values) = open(growing, values, least)? {
            for size in sizes(name, range, least_fixed)? {
                add(&format!("{name}={size}"), size, (growing, values))?;
            }
        }
    }
    Ok(())
}
