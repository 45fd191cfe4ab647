//! Families with two sides, of which the number of vertices can replace either or both.

use wintable_base::{Range, Result, refuse};

use super::members::{LIMIT, Members, length, member, sizes};
use crate::Graph;

/// The name of a side, its sizes if they are given, and the least that it can be.
type Side<'a> = (&'static str, &'a Option<Range>, usize);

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
