//! Numbers and lists as a sentence gives them.

use std::collections::BTreeSet;
use std::fmt::Display;

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `a`, `a and b`, `a, b and c`; a long list is cut short.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    const LONGEST: usize = 12;
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > LONGEST {
        let rest = items.split_off(LONGEST - 2);
        items.push(format!("{} more", grouped(rest.len() as u64)));
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => "none".to_owned(),
    }
}

/// A set of numbers, without claiming any that it lacks: `3 to 64`, `4 to 28 in steps of 2`, `3, 5 and 9 to 12`.
pub fn span(numbers: impl IntoIterator<Item = u64>) -> String {
    let numbers = Vec::from_iter(BTreeSet::from_iter(numbers));
    if let [first, second, _, _, _, .., last] = numbers[..]
        && second - first > 1
        && numbers.windows(2).all(|pair| pair[1] - pair[0] == second - first)
    {
        return format!("{first} to {last} in steps of {}", second - first);
    }
    list(numbers.chunk_by(|a, b| b - a == 1).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        _ => run.iter().map(u64::to_string).collect(),
    }))
}
