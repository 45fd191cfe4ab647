//! The size of the largest independent set of every vertex set, sixteen sets at a time.
#![allow(unsafe_code)]

use std::array::from_fn;

use wintable_base::cpu::Level;

/// The sizes of the sets that differ only in the first four vertices.
pub type Block = [u8; 16];

/// `around` holds each vertex with its neighbours.
#[inline(always)]
pub fn fill(cpu: Level, around: &[usize], sizes: &mut [Block]) {
    match cpu {
        Level::Portable => fill_by(around, sizes, |without, rest, far, gain| {
            from_fn(|set| without[set].max(rest[usize::from(far[set] % 16)] + gain[set]))
        }),
        // SAFETY: these levels hold the proof that the CPU has AVX2.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(_) | Level::Avx512(_) => unsafe { fill_avx2(around, sizes) },
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn fill_avx2(around: &[usize], sizes: &mut [Block]) {
    use std::arch::x86_64::{__m128i, _mm_add_epi8, _mm_max_epu8, _mm_shuffle_epi8};
    use std::mem::transmute;
    fill_by(around, sizes, |without, rest, far, gain| {
        // SAFETY: both types are plain integers of the same total size.
        let [without, rest, far, gain]: [__m128i; 4] = unsafe { transmute([without, rest, far, gain]) };
        // SAFETY: as above.
        unsafe { transmute(_mm_max_epu8(without, _mm_add_epi8(_mm_shuffle_epi8(rest, far), gain))) }
    });
}

/// A largest independent set either leaves out `v`, or has it and none of its neighbours.
///
/// `larger` gives, for each set, the larger of its size without `v`, and the size in the second block of its
/// part that is far from `v` plus what `v` gains it.
#[inline(always)]
fn fill_by(around: &[usize], sizes: &mut [Block], larger: impl Fn(Block, Block, Block, Block) -> Block) {
    const HAS: [u128; 4] = [
        0x0100_0100_0100_0100_0100_0100_0100_0100,
        0x0101_0000_0101_0000_0101_0000_0101_0000,
        0x0101_0101_0000_0000_0101_0101_0000_0000,
        0x0101_0101_0101_0101_0000_0000_0000_0000,
    ];
    let far = |near: usize| from_fn(|set| set as u8 & !near as u8);
    for (&near, has) in around.iter().zip(HAS) {
        sizes[0] = larger(sizes[0], sizes[0], far(near), has.to_le_bytes());
    }
    for (doublings, &near) in around.iter().skip(HAS.len()).enumerate() {
        let ((without, with), far) = (sizes.split_at_mut(1 << doublings), far(near));
        for (index, (&block, with)) in without.iter().zip(with).enumerate() {
            *with = larger(block, without[index & !(near >> 4)], far, [1; 16]);
        }
    }
}
