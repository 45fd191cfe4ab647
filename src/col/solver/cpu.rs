//! Instructions that not every CPU has, chosen at run time.
#![allow(unsafe_code)]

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
    pub const PORTABLE: Self = Self(Level::Portable);

    pub fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("popcnt") && has!("bmi1") && has!("bmi2") && has!("avx2") {
                let wide = has!("avx512f") && has!("fma") && has!("f16c");
                return Self(if wide { Level::Avx512 } else { Level::Avx2 });
            }
        }
        Self::PORTABLE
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
#[target_feature(enable = "popcnt,bmi1,bmi2,avx2,avx512f")]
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
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    let _ = place;
}
