//! The limits of `ulimit -v` and `ulimit -d`, which count memory that is only reserved, such as stacks.

use std::sync::LazyLock;

/// The share of the room that the allocator may reserve for its threads' heaps.
const HEAP_SHARE: usize = 8;

/// What one of those limits allows, and what was left of it when it was first asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AddressSpace {
    pub limit: usize,
    pub free: usize,
}

impl AddressSpace {
    /// `None` without such a limit, or where the system does not tell.
    pub fn of_this_process() -> Option<Self> {
        static SPACE: LazyLock<Option<AddressSpace>> = LazyLock::new(|| {
            let read = |name| std::fs::read_to_string(format!("/proc/self/{name}")).unwrap_or_default();
            AddressSpace::read(&read("limits"), || read("status"))
        });
        *SPACE
    }

    fn read(limits: &str, status: impl Fn() -> String) -> Option<Self> {
        let number = |text: &str, name: &str| {
            let line = text.lines().find_map(|line| line.strip_prefix(name))?;
            line.split_whitespace().next()?.parse::<usize>().ok()
        };
        let kinds = [("Max address space", "VmSize:"), ("Max data size", "VmData:")];
        let spaces = kinds.into_iter().filter_map(|(limit, used)| {
            let limit = number(limits, limit)?;
            Some(Self { limit, free: limit.saturating_sub(number(&status(), used)? << 10) })
        });
        spaces.min_by_key(|space| space.free)
    }

    /// The room for stacks and data.
    pub fn usable(self) -> usize {
        self.free - self.free / HEAP_SHARE
    }

    /// The limit under which `usable` bytes would be left.
    pub fn limit_for(self, usable: usize) -> usize {
        self.limit - self.free + usable + usable.div_ceil(HEAP_SHARE - 1)
    }
}

/// Keeps the allocator from using up a limited address space. A program calls this before it starts a thread.
pub fn fit_address_space() {
    if let Some(space) = AddressSpace::of_this_process() {
        wintable_base::pages::limit_thread_heaps(space.free / HEAP_SHARE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_that_leaves_least_counts() {
        let status = || "VmSize:\t 30 kB\nVmData:\t 10 kB\n".to_owned();
        let read = |all: &str, data: &str| {
            let limits =
                format!("Max data size  {data}  unlimited  bytes\nMax address space  {all}  unlimited\n");
            AddressSpace::read(&limits, status).map(|space| space.free >> 10)
        };
        assert_eq!(read("unlimited", "unlimited"), None);
        assert_eq!(read("102400", "unlimited"), Some(70));
        assert_eq!(read("102400", "51200"), Some(40));
    }
}
