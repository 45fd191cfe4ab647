//! Code that is compiled for several instruction sets, of which one is chosen at run time.
//!
//! Both solvers dispatch through here. Every level must compute the same results.
#![allow(unsafe_code)]

/// `with_cpu!(cpu, || code)` runs `code` with the instructions of `cpu`, which is any [`Cpu`]. Only what
/// is inlined into `code` gains from them.
///
/// It is a macro so that the compiled copies are declared inside the calling function. A profile then
/// shows that function's name, as in `<Search::visit::Code as Compiled>::avx2`.
#[macro_export]
macro_rules! with_cpu {
    ($cpu:expr, move || $code:expr) => {
        $crate::with_cpu!(@run $cpu, #[inline(always)] move || $code)
    };
    ($cpu:expr, || $code:expr) => {
        $crate::with_cpu!(@run $cpu, #[inline(always)] || $code)
    };
    (@run $cpu:expr, $($closure:tt)*) => {{
        struct Code;
        #[allow(unsafe_code)]
        impl $crate::cpu::Compiled for Code {
            #[inline(never)]
            fn portable<T>(code: impl FnOnce() -> T) -> T {
                code()
            }

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            #[inline(never)]
            unsafe fn avx2<T>(code: impl FnOnce() -> T) -> T {
                code()
            }

            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vnni,avx512vpopcntdq")]
            #[inline(never)]
            unsafe fn avx512<T>(code: impl FnOnce() -> T) -> T {
                code()
            }
        }
        $crate::cpu::Cpu::run($cpu, Code, $($closure)*)
    }};
}

/// The copies of one piece of code that [`with_cpu!`] compiles.
pub trait Compiled {
    fn portable<T>(code: impl FnOnce() -> T) -> T;

    /// # Safety
    /// The processor must have the features that `Avx2::detect` looks for.
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx2<T>(code: impl FnOnce() -> T) -> T;

    /// # Safety
    /// The processor must have the features that `Avx512::detect` looks for.
    #[cfg(target_arch = "x86_64")]
    unsafe fn avx512<T>(code: impl FnOnce() -> T) -> T;
}

/// Proof that the processor has some set of instructions.
pub trait Cpu: Copy + Sync {
    /// How many 64-bit words one of its instructions works on.
    const LANES: usize = 1;

    /// Runs the copy of `code` that uses those instructions. Call it through [`with_cpu!`].
    fn run<C: Compiled, T>(self, copies: C, code: impl FnOnce() -> T) -> T;
}

#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn run<C: Compiled, T>(self, _: C, code: impl FnOnce() -> T) -> T {
        C::portable(code)
    }
}

#[cfg(target_arch = "x86_64")]
macro_rules! x86_level {
    ($name:ident, $copy:ident, $lanes:literal: $($feature:tt),*) => {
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
            fn run<C: Compiled, T>(self, _: C, code: impl FnOnce() -> T) -> T {
                // SAFETY: a `Self` exists only once `detect` has found these features, or a superset.
                unsafe { C::$copy(code) }
            }
        }
    };
}

// These lists must cover the features that `with_cpu!` enables.
#[cfg(target_arch = "x86_64")]
x86_level!(Avx2, avx2, 4: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
#[cfg(target_arch = "x86_64")]
// It includes all of `Avx2`, as `Scalar` needs.
x86_level!(Avx512, avx512, 8: "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vnni", "avx512vpopcntdq",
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

    /// For code that needs only the bit instructions, which saves compiling it for AVX-512.
    #[inline(always)]
    pub fn scalar(self) -> Scalar {
        Scalar(self)
    }
}

impl Cpu for Level {
    #[inline(always)]
    fn run<C: Compiled, T>(self, copies: C, code: impl FnOnce() -> T) -> T {
        match self {
            Self::Portable => Portable.run(copies, code),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.run(copies, code),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.run(copies, code),
        }
    }
}

/// A [`Level`] that goes no higher than AVX2.
#[derive(Clone, Copy, Debug)]
pub struct Scalar(Level);

impl Cpu for Scalar {
    #[inline(always)]
    fn run<C: Compiled, T>(self, copies: C, code: impl FnOnce() -> T) -> T {
        match self.0 {
            // A debug build is spared the second copy, which is the same source.
            #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
            Level::Avx2(_) | Level::Avx512(_) => Avx2(()).run(copies, code),
            _ => Portable.run(copies, code),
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
