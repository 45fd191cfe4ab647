//! Instructions that not every CPU has, chosen at run time.
#![allow(unsafe_code, clippy::missing_transmute_annotations)]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;
use std::array::from_fn;
#[cfg(target_arch = "x86_64")]
use std::mem::transmute;

pub(super) const LANES: usize = 16;
/// The binary digits after the point in the factors of a [`Layer`].
pub(super) const WEIGHT_BITS: u32 = 11;

pub(super) type Row = [i16; LANES];

/// A map from two rows to one: a matrix and a bias, after which negative lanes become 0.
#[repr(C, align(64))]
pub(super) struct Layer {
    /// For each pair of input lanes, their two factors for each output lane.
    factors: [[[i16; 2]; LANES]; LANES],
    bias: [i32; LANES],
}

impl Layer {
    pub fn new(factor: impl Fn(usize, usize) -> i16, bias: impl Fn(usize) -> i32) -> Self {
        let factors = from_fn(|pair| from_fn(|to| from_fn(|half| factor(2 * pair + half, to))));
        Self { factors, bias: from_fn(bias) }
    }

    fn apply(&self, pairs: &[[i16; 2]]) -> Row {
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
    fn apply_avx2(&self, pairs: &[[i16; 2]]) -> Row {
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
    fn apply_avx512(&self, pairs: &[[i16; 2]]) -> Row {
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

/// Proof of which instructions this CPU has. Every level computes the same results.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cpu(Level);

#[derive(Clone, Copy, Debug)]
enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Cpu {
    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("popcnt") && has!("bmi1") && has!("bmi2") && has!("avx2") {
                let wide =
                    has!("avx512f") && has!("avx512bw") && has!("avx512vnni") && has!("fma") && has!("f16c");
                return Self(if wide { Level::Avx512 } else { Level::Avx2 });
            }
        }
        Self(Level::Portable)
    }

    /// Every level that this CPU can run.
    #[cfg(test)]
    pub fn all() -> Vec<Self> {
        let mut all = vec![Self(Level::Portable), Self::detect()];
        #[cfg(target_arch = "x86_64")]
        if let Level::Avx512 = all[1].0 {
            all.push(Self(Level::Avx2));
        }
        all
    }

    #[inline(always)]
    pub fn apply(self, layer: &Layer, input: &[Row; 2]) -> Row {
        let pairs = input.as_flattened().as_chunks().0;
        match self.0 {
            Level::Portable => layer.apply(pairs),
            // SAFETY: only `detect` makes this level, after it has seen the features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { layer.apply_avx2(pairs) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { layer.apply_avx512(pairs) },
        }
    }

    /// Runs `work`, compiled for this CPU's bit instructions as far as it is `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            Level::Portable => portable(work),
            // SAFETY: only `detect` makes these levels, after it has seen the features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 | Level::Avx512 => unsafe { avx2(work) },
        }
    }

    /// [`Cpu::run`] for work that gains from the widest vectors.
    #[inline(always)]
    pub fn run_wide<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            // SAFETY: only `detect` makes this level, after it has seen the features.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { avx512(work) },
            _ => self.run(work),
        }
    }
}

#[inline(never)]
fn portable<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
#[inline(never)]
fn avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "popcnt,bmi1,bmi2,avx2,avx512f,avx512bw,avx512vnni")]
#[inline(never)]
fn avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Starts to fetch `place` into the cache.
#[inline(always)]
pub(super) fn prefetch<T>(place: &T) {
    // SAFETY: every x86-64 CPU has SSE, and a prefetch reads nothing.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    let _ = place;
}
