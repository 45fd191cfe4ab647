//! Code that is compiled for several instruction sets, of which one is chosen at run time.
//!
//! Both solvers dispatch through here. Every level must compute the same results.
#![allow(unsafe_code)]

/// Proof that the processor has some set of instructions.
pub trait Cpu: Copy + Sync {
    /// How many 64-bit words one of its instructions works on.
    const LANES: usize = 1;

    /// Runs `code` with those instructions. Only what is inlined into `code` gains from them.
    fn run<T>(self, code: impl FnOnce() -> T) -> T;
}

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<T>(self, code: impl FnOnce() -> T) -> T {
        code()
    }
}

#[cfg(target_arch = "x86_64")]
macro_rules! x86_level {
    ($name:ident, $lanes:literal: $($feature:tt),*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }
        }

        impl Cpu for $name {
            const LANES: usize = $lanes;

            #[inline(always)]
            fn run<T>(self, code: impl FnOnce() -> T) -> T {
                $(#[target_feature(enable = $feature)])*
                #[inline(never)]
                fn enabled<T>(code: impl FnOnce() -> T) -> T {
                    code()
                }
                // SAFETY: a `Self` exists only once `detect` has found these features, or a superset.
                unsafe { enabled(code) }
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
x86_level!(Avx2, 4: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
#[cfg(target_arch = "x86_64")]
// It includes all of `Avx2`, as `Level::run_scalar` needs.
x86_level!(Avx512, 8: "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vnni", "avx512vpopcntdq",
    "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");

/// One of the instruction sets, with the proof that the processor has it.
#[derive(Clone, Copy, Debug)]
pub enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

impl Level {
    /// The levels that this processor supports, the fastest first.
    pub fn supported() -> impl Iterator<Item = Self> {
        let levels = [
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            Some(Self::Portable),
        ];
        levels.into_iter().flatten()
    }

    pub fn fastest() -> Self {
        Self::supported().next().unwrap_or(Self::Portable)
    }

    /// [`Cpu::run`] for code that needs only the bit instructions, which saves compiling it for AVX-512.
    #[inline(always)]
    pub fn run_scalar<T>(self, code: impl FnOnce() -> T) -> T {
        match self {
            // A debug build is spared the second copy, which is the same source.
            #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
            Self::Avx2(_) | Self::Avx512(_) => Avx2(()).run(code),
            _ => Portable.run(code),
        }
    }
}

impl Cpu for Level {
    #[inline(always)]
    fn run<T>(self, code: impl FnOnce() -> T) -> T {
        match self {
            Self::Portable => Portable.run(code),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.run(code),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.run(code),
        }
    }
}

/// Starts to load `item` into the cache.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit ARM processor has this instruction, and it changes nothing.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) item, options(nostack, readonly, preserves_flags));
    }
    let _ = item;
}
