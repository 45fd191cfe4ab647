//! Numbers at equal distances, without end.

/// The numbers `from`, `from + step`, and so on without end. With a step of 0, it is `from` alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Progression {
    /// The first number.
    pub from: usize,
    /// The distance between two numbers.
    pub step: usize,
}

impl Progression {
    /// Whether `number` is one of them.
    pub fn contains(self, number: usize) -> bool {
        self.index_of(number).is_some()
    }

    /// The place of `number` among them, from 0.
    #[doc(hidden)]
    pub fn index_of(self, number: usize) -> Option<usize> {
        let distance = number.checked_sub(self.from)?;
        let index = distance.checked_div(self.step).unwrap_or(0);
        (index * self.step == distance).then_some(index)
    }

    #[doc(hidden)]
    pub fn at(self, index: usize) -> usize {
        self.from + index * self.step
    }
}

/// The least common multiple of two periods, or `usize::MAX` if it is larger. A period of 0 counts as 1.
pub fn common_period(one: usize, other: usize) -> usize {
    let (one, other) = (one.max(1), other.max(1));
    let (mut divisor, mut rest) = (one, other);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    (one / divisor).saturating_mul(other)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_progression_has_just_its_numbers() {
        let below_12 =
            |from, step| Vec::from_iter((0..12).filter(|&x| Progression { from, step }.contains(x)));
        assert_eq!((below_12(4, 3), below_12(4, 0)), (vec![4, 7, 10], vec![4]));
        assert_eq!([(4, 6), (0, 5), (usize::MAX, 2)].map(|(a, b)| common_period(a, b)), [12, 5, usize::MAX]);
    }
}
