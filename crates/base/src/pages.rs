//! Zeroed memory that costs nothing until it is touched.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

use memmap2::{MmapOptions, MmapRaw};

pub const HUGE_PAGE: usize = 2 << 20;

/// Limits the address space that glibc reserves for per-thread heaps to about `bytes`. With fewer heaps
/// than threads, the threads share them.
pub fn limit_thread_heaps(bytes: usize) {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;

        const M_ARENA_MAX: c_int = -8;
        /// Each heap but the first reserves this much.
        const ARENA_BYTES: usize = 64 << 20;
        unsafe extern "C" {
            fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        // SAFETY: this is glibc's signature, and the call only sets a number, under the allocator's lock.
        unsafe { mallopt(M_ARENA_MAX, (1 + bytes / ARENA_BYTES).min(1024) as c_int) };
    }
    let _ = bytes;
}

pub struct Pages(MmapRaw);

impl Pages {
    /// `None` if the system refuses. The pages go back to it on drop, which an allocator does not promise.
    pub fn new(bytes: usize) -> Option<Self> {
        MmapOptions::new().len(bytes).map_anon().ok().map(|map| Self(map.into()))
    }

    /// Reserves `bytes` of address space, or as much as the system grants down to `least`. It leaves
    /// some for others, since the allocator ends the process when it is refused.
    pub fn reserve(mut bytes: usize, least: usize) -> Self {
        const LEAST_LEFT: usize = 32 << 20;
        loop {
            match Self::new(bytes.max(least)) {
                Some(pages) if bytes <= least || Self::new(LEAST_LEFT.max(bytes / 2)).is_some() => {
                    return pages;
                }
                _ if bytes > least => bytes /= 2,
                _ => std::alloc::handle_alloc_error(std::alloc::Layout::new::<AtomicU64>()),
            }
        }
    }

    /// Asks for huge pages from `offset` on. They only save time, so a refusal is ignored.
    pub fn prefer_huge_from(&self, offset: usize) {
        #[cfg(target_os = "linux")]
        if let Some(length) = self.0.len().checked_sub(offset) {
            let _ = self.0.advise_range(memmap2::Advice::HugePage, offset, length);
        }
        let _ = offset;
    }

    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is private, writable, aligned to a page and zeroed. It lives as long
        // as `self`, and is reached through these atomics only.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / 8) }
    }
}
