//! Zeroed memory that costs nothing until it is touched.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;

use memmap2::{MmapOptions, MmapRaw};

pub(super) const HUGE_PAGE: usize = 2 << 20;

pub(super) struct Pages(MmapRaw);

impl Pages {
    /// Reserves `bytes` of address space, or as much as the system grants down to `least`.
    pub fn reserve(mut bytes: usize, least: usize) -> Self {
        loop {
            match MmapOptions::new().len(bytes.max(least)).map_anon() {
                Ok(map) => return Self(map.into()),
                Err(_) if bytes > least => bytes /= 2,
                Err(_) => std::alloc::handle_alloc_error(std::alloc::Layout::new::<AtomicU64>()),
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
