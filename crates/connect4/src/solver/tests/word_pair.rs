//! Two words against `u128`.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::super::word_pair::WordPair;
use crate::bits::Bits;

fn results<B: Bits>([a, b]: [u128; 2], by: u32) -> (Vec<u128>, [bool; 3], i32) {
    let (x, y, [less, more]) = (B::truncate(a), B::truncate(b), [a.min(b), a.max(b)].map(B::truncate));
    let bits = [x & y, x | y, x ^ y, !x, x << by, x >> by, (x >> 1) + (y >> 1), more - less, x.lowest()];
    (bits.map(B::widen).to_vec(), [x == y, x.is_below(y), x.is_odd()], x.count())
}

#[test]
fn two_words_compute_what_one_wide_integer_does() {
    let mut random = ChaCha8Rng::seed_from_u64(9);
    for round in 0..20_000 {
        let mut word = || u128::from([0, 1, u64::MAX, random.next_u64()][random.next_u32() as usize % 4]);
        let (pair, by) = ([word() << 64 | word(), word() << 64 | word()], 1 + round % 63);
        assert_eq!(results::<WordPair>(pair, by), results::<u128>(pair, by), "{pair:x?} by {by}");
    }
}
