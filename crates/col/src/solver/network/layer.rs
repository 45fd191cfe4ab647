//! One layer of the network, in the widest instructions that the CPU has.
#![allow(unsafe_code, clippy::missing_transmute_annotations)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::array::from_fn;
#[cfg(target_arch = "x86_64")]
use std::mem::transmute;

use wintable_base::cpu::Level;

pub const LANES: usize = 16;
/// The binary digits after the point in the factors of a [`Layer`].
pub const WEIGHT_BITS: u32 = 11;

pub type Lanes = [i16; LANES];

/// A map from two rows to one: a matrix and a bias, after which negative lanes become 0.
#[repr(C, align(64))]
pub struct Layer {
    /// For each pair of input lanes, their two factors for each output lane.
    factors: [[[i16; 2]; LANES]; LANES],
    bias: [i32; LANES],
}

impl Layer {
    pub fn new(factor: impl Fn(usize, usize) -> i16, bias: impl Fn(usize) -> i32) -> Self {
        let factors = from_fn(|pair| from_fn(|to| from_fn(|half| factor(2 * pair + half, to))));
        Self { factors, bias: from_fn(bias) }
    }

    /// Every level computes the same result.
    #[inline(always)]
    pub fn apply(&self, level: Level, input: &[Lanes; 2]) -> Lanes {
        let pairs = input.as_flattened().as_chunks().0;
        match level {
            Level::Portable => self.apply_portable(pairs),
            // SAFETY: this level holds the proof that the CPU has AVX2.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(_) => unsafe { self.apply_avx2(pairs) },
            // SAFETY: likewise, for these parts of AVX-512.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(_) => unsafe { self.apply_avx512(pairs) },
        }
    }

    fn apply_portable(&self, pairs: &[[i16; 2]]) -> Lanes {
        let mut sums = self.bias;
        for (pair, factors) in pairs.iter().zip(&self.factors) {
            for (sum, factors) in sums.iter_mut().zip(factors) {
                let product = |half: usize| i32::from(pair[half]) * i32::from(factors[half]);
                *sum = sum.wrapping_add(product(0)).wrapping_add(product(1));
            }
        }
        sums.map(|sum| (sum >> WEIGHT_BITS).clamp(0, i16::MAX.into()) as i16)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    #[inline]
    fn apply_avx2(&self, pairs: &[[i16; 2]]) -> Lanes {
        // SAFETY: here and below, both types are plain integers of the same total size.
        let mut sums: [__m256i; 2] = unsafe { transmute(self.bias) };
        for (&pair, &factors) in pairs.iter().zip(&self.factors) {
            // SAFETY: as above.
            let (pair, factors): (i32, [__m256i; 2]) = unsafe { (transmute(pair), transmute(factors)) };
            for (sum, factors) in sums.iter_mut().zip(factors) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(factors, _mm256_set1_epi32(pair)));
            }
        }
        const SHIFT: i32 = WEIGHT_BITS as i32;
        let packed =
            _mm256_packs_epi32(_mm256_srai_epi32::<SHIFT>(sums[0]), _mm256_srai_epi32::<SHIFT>(sums[1]));
        // Packing interleaves the quarters of the two halves.
        let ordered = _mm256_permute4x64_epi64::<0b11_01_10_00>(packed);
        // SAFETY: as above.
        unsafe { transmute(_mm256_max_epi16(ordered, _mm256_setzero_si256())) }
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
    #[inline]
    fn apply_avx512(&self, pairs: &[[i16; 2]]) -> Lanes {
        // SAFETY: here and below, both types are plain integers of the same total size.
        let mut sums: [__m512i; 2] = [unsafe { transmute(self.bias) }, _mm512_setzero_si512()];
        for (index, (&pair, &factors)) in pairs.iter().zip(&self.factors).enumerate() {
            // SAFETY: as above.
            let (pair, factors): (i32, __m512i) = unsafe { (transmute(pair), transmute(factors)) };
            sums[index % 2] = _mm512_dpwssd_epi32(sums[index % 2], factors, _mm512_set1_epi32(pair));
        }
        let packed =
            _mm512_cvtsepi32_epi16(_mm512_srai_epi32::<WEIGHT_BITS>(_mm512_add_epi32(sums[0], sums[1])));
        // SAFETY: as above.
        unsafe { transmute(_mm256_max_epi16(packed, _mm256_setzero_si256())) }
    }
}
