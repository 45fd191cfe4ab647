//! Numbers and lists as a sentence gives them.

use std::collections::{BTreeMap, BTreeSet};

pub(super) use wintable_base::prose::{grouped, list, span};

/// `1 graph`, `2 graphs`.
pub(super) fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// A share to one decimal, which never rounds to all or nothing.
pub(super) fn percent(part: u64, whole: u64) -> String {
    match part {
        _ if whole == 0 => "unknown".to_owned(),
        0 => "0%".to_owned(),
        _ if part == whole => "100%".to_owned(),
        _ => match 100.0 * part as f64 / whole as f64 {
            ..0.05 => "under 0.1%".to_owned(),
            99.95.. => "over 99.9%".to_owned(),
            share => format!("{share:.1}%"),
        },
    }
}

/// A set of sizes, without claiming any that it lacks: `rows = 4 and 6 with cols = 1 to 12; rows = 3 with cols = 5`.
/// `None` if that would be too long.
pub(super) fn two_way_range(names: [&str; 2], sizes: impl IntoIterator<Item = (u64, u64)>) -> Option<String> {
    const MOST_GROUPS: usize = 5;
    let mut by_first = BTreeMap::<_, BTreeSet<_>>::new();
    sizes.into_iter().for_each(|(first, second)| _ = by_first.entry(first).or_default().insert(second));
    let mut groups = Vec::<(Vec<u64>, &BTreeSet<u64>)>::new();
    for (&first, seconds) in &by_first {
        match groups.iter_mut().find(|group| group.1 == seconds) {
            Some(group) => group.0.push(first),
            None => groups.push((vec![first], seconds)),
        }
    }
    if !(1..=MOST_GROUPS).contains(&groups.len()) {
        return None;
    }
    let words = groups.into_iter().map(|(firsts, seconds)| {
        format!("{} = {} with {} = {}", names[0], span(firsts), names[1], span(seconds.clone()))
    });
    Some(words.collect::<Vec<_>>().join("; "))
}

/// `1 ply`, `2 plies`.
pub(super) fn plies(number: u8) -> String {
    format!("{number} {}", if number == 1 { "ply" } else { "plies" })
}

/// A last sentence on the rows that ran out of time; nothing if there are none.
pub(super) fn unknown_remark(unknown: u64) -> String {
    match unknown {
        0 => String::new(),
        1 => " One more is unknown.".to_owned(),
        _ => format!(" Another {} are unknown.", grouped(unknown)),
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Hands out names that are safe in a path, a URL and a LaTeX label, each only once.
#[derive(Default)]
pub(super) struct Names(BTreeSet<String>);

impl Names {
    pub fn claim(&mut self, wish: &str) -> String {
        let words = wish.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let mut base = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
        base.truncate(100);
        let base = if base.is_empty() { "table" } else { &base };
        let mut name = base.to_owned();
        for number in 2.. {
            if self.0.insert(name.clone()) {
                break;
            }
            name = format!("{base}-{number}");
        }
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_claims_only_its_members() {
        assert_eq!(span(3..=64), "3 to 64");
        assert_eq!(span((4..=28).step_by(2)), "4 to 28 in steps of 2");
        assert_eq!(span([8, 11, 14, 17, 20]), "8, 11, 14, 17 and 20");
        assert_eq!(span([12, 3, 5, 6, 9, 10, 11]), "3, 5, 6 and 9 to 12");
    }

    #[test]
    fn a_range_of_sizes_claims_only_its_members() {
        let even = [2, 4].into_iter().flat_map(|rows| (1..=5).map(move |columns| (rows, columns)));
        assert_eq!(
            two_way_range(["a", "b"], even.chain([(3, 3), (7, 7), (3, 5)])).unwrap(),
            "a = 2 and 4 with b = 1 to 5; a = 3 with b = 3 and 5; a = 7 with b = 7"
        );
        assert_eq!(two_way_range(["a", "b"], (1..=6).map(|side| (side, side))), None);
    }

    #[test]
    fn a_share_never_rounds_to_all_or_nothing() {
        let shares = [0, 1, 12_345, 99_999, 100_000].map(|part| percent(part, 100_000));
        assert_eq!(shares, ["0%", "under 0.1%", "12.3%", "over 99.9%", "100%"]);
    }

    #[test]
    fn names_are_safe_and_distinct() {
        let mut names = Names::default();
        assert_eq!(["../A b", "a_b", "é"].map(|wish| names.claim(wish)), ["a-b", "a-b-2", "table"]);
    }
}
