//! Something for each of endless values, which repeats from some point on, and words for sets of such values.

use wintable_base::prose::{list, span};
use wintable_base::{Progression, Result, refuse};

/// The most values that are looked at one by one.
pub(crate) const MOST_VALUES: usize = 2_000_000;

#[derive(Clone, Debug)]
pub(crate) struct Periodic<T> {
    values: Progression,
    /// For the first values. The last `period` of them repeat for ever.
    cells: Vec<T>,
    period: usize,
}

/// How many of `values` stand for all, if they repeat after the distance `period` from the value `start` on;
/// and how many of those make one period.
pub(crate) fn extent(values: Progression, start: usize, period: usize) -> Result<(usize, usize)> {
    let period = wintable_base::common_period(period, values.step) / values.step;
    let count = start.saturating_sub(values.from).div_ceil(values.step).saturating_add(period);
    if count > MOST_VALUES {
        refuse!("it would take more than {MOST_VALUES} cases to cover every value");
    }
    Ok((count, period))
}

impl<T: Copy + PartialEq> Periodic<T> {
    /// From the value `start` on, `cell` must be the same for values that are `period` apart.
    pub fn new(
        values: Progression,
        start: usize,
        period: usize,
        cell: impl FnMut(usize) -> T,
    ) -> Result<Self> {
        let (count, period) = extent(values, start, period)?;
        Ok(Self { values, cells: (0..count).map(|index| values.at(index)).map(cell).collect(), period })
    }

    /// `None` if it is not among the values.
    pub fn at(&self, value: usize) -> Option<T> {
        let (index, head) = (self.values.index_of(value)?, self.head());
        Some(self.cells[if index < head { index } else { head + (index - head) % self.period }])
    }

    pub fn map<U>(&self, change: impl Fn(T) -> U) -> Periodic<U> {
        Periodic {
            values: self.values,
            cells: self.cells.iter().copied().map(change).collect(),
            period: self.period,
        }
    }

    /// The value from which it repeats, and the distance after which it does.
    pub fn repetition(&self) -> (usize, usize) {
        (self.values.at(self.head()), self.period * self.values.step)
    }

    fn head(&self) -> usize {
        self.cells.len() - self.period
    }

    /// The values whose cell is `wanted`. The endless parts have the shortest step and start as early as they
    /// can, so the answer does not depend on how a proof has divided the values.
    pub fn values_with(&self, wanted: T) -> Vec<Progression> {
        let (head, mut is_in) = (self.head(), Vec::from_iter(self.cells.iter().map(|&cell| cell == wanted)));
        let repeats = |&period: &usize| {
            self.period.is_multiple_of(period) && is_in[head + period..] == is_in[head..is_in.len() - period]
        };
        let period = (1..self.period).find(repeats).unwrap_or(self.period);
        is_in.truncate(head + period);
        let mut parts = Vec::new();
        for last in head..head + period {
            let members = (last % period..=last).rev().step_by(period).take_while(|&index| is_in[index]);
            if let Some(first) = members.last() {
                (first..=last).step_by(period).for_each(|index| is_in[index] = false);
                parts.push(Progression { from: self.values.at(first), step: period * self.values.step });
            }
        }
        let singles = (0..head).filter(|&index| is_in[index]);
        parts.extend(singles.map(|index| Progression { from: self.values.at(index), step: 0 }));
        parts.sort();
        parts
    }
}

/// `n = 1 and every even n from 4`
pub(crate) fn in_words(name: &str, parts: &[Progression]) -> String {
    let (singles, endless): (Vec<&Progression>, Vec<_>) = parts.iter().partition(|part| part.step == 0);
    let singles = (!singles.is_empty())
        .then(|| format!("{name} = {}", span(singles.iter().map(|one| one.from as u64))));
    let endless = endless.chunk_by(|a, b| a.step == b.step && a.step > 2).map(|alike| match *alike[0] {
        Progression { from, step: 1 } => format!("every {name} from {from}"),
        Progression { from, step: 2 } => format!("every {} {name} from {from}", ["even", "odd"][from % 2]),
        Progression { step, .. } => {
            let starts = Vec::from_iter(alike.iter().map(|part| part.from.to_string())).join(" or ");
            format!("every {name} from {starts} in steps of {step}")
        }
    });
    list(singles.into_iter().chain(endless))
}

#[cfg(test)]
mod tests {
    use wintable_base::Random;

    use super::*;

    #[test]
    fn the_parts_hold_just_the_wanted_values_once_whatever_period_was_given() {
        let mut random = Random::new("periodic");
        let mut below = |bound| random.below(bound);
        for _ in 0..3000 {
            let values = Progression { from: below(5), step: 1 + below(3) };
            let (start, period, bits) = (below(12), 1 + below(6), below(1 << 18) | below(1 << 18));
            let cell = |x: usize| bits >> (if x < start { x } else { 12 + x % period }) & 1 == 1;
            let table = Periodic::new(values, start, period, cell).unwrap();
            let parts = table.values_with(true);
            for x in 0..90 {
                assert_eq!(table.at(x), values.contains(x).then(|| cell(x)));
                let count = parts.iter().filter(|part| part.contains(x)).count();
                assert_eq!(count, usize::from(values.contains(x) && cell(x)));
            }
            assert_eq!(Periodic::new(values, start + 7, 4 * period, cell).unwrap().values_with(true), parts);
        }
    }

    #[test]
    fn values_are_told_in_words() {
        let words = |is_in: fn(usize) -> bool| {
            in_words(
                "n",
                &Periodic::new(Progression { from: 1, step: 1 }, 20, 6, is_in).unwrap().values_with(true),
            )
        };
        assert_eq!(words(|n| n > 2), "every n from 3");
        assert_eq!(words(|n| n == 1 || (n > 2 && n % 2 == 0)), "n = 1 and every even n from 4");
        assert_eq!(words(|n| n % 3 == 2), "every n from 2 in steps of 3");
        assert_eq!(words(|n| n % 3 > 0), "every n from 1 or 2 in steps of 3");
        assert_eq!(words(|n| n < 9), "n = 1 to 8");
    }
}
