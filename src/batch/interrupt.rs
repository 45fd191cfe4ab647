//! Ctrl-C and SIGTERM: the process ends at once, unless it has work to save first.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::crew::OnDrop;

pub(crate) const EXIT_CODE: u8 = 130;

static EXIT_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Takes over the signals. Only the command does this, never the library.
pub(crate) fn install() -> std::io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, EXIT_CODE.into(), EXIT_AT_ONCE.clone())?;
        flag::register(signal, REQUESTED.clone())?;
    }
    // Once handled, a file size limit fails the write and no longer kills the process.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(())
}

/// Until the guard is dropped, a signal only makes [`is_requested`] true.
pub(super) fn defer() -> impl Drop {
    EXIT_AT_ONCE.store(false, SeqCst);
    OnDrop(|| EXIT_AT_ONCE.store(true, SeqCst))
}

pub(crate) fn is_requested() -> bool {
    REQUESTED.load(SeqCst)
}
