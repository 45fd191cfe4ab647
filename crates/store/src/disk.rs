//! Syncing files and setting their permissions. Some file systems of clusters and virtual machines can do
//! neither, which is no error.

use std::fs::{File, Permissions};
use std::io::{self, ErrorKind};

/// Waits until the file is on the disk. A full or failing disk is still an error.
pub fn sync(file: &File) -> io::Result<()> {
    unless_unsupported(file.sync_data())
}

/// A file system without permissions of its own may also say that the change is forbidden.
pub(super) fn set_permissions(file: &File, permissions: Permissions) -> io::Result<()> {
    match file.set_permissions(permissions) {
        Err(cause) if cause.kind() == ErrorKind::PermissionDenied => Ok(()),
        result => unless_unsupported(result),
    }
}

fn unless_unsupported(result: io::Result<()>) -> io::Result<()> {
    // `ErrorKind::Unsupported` lacks the ENOTSUP of macOS, whose full sync may also give ENOTTY.
    #[cfg(unix)]
    const CODES: [i32; 5] = [libc::EINVAL, libc::ENOSYS, libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOTTY];
    // ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED and ERROR_CALL_NOT_IMPLEMENTED
    #[cfg(not(unix))]
    const CODES: [i32; 3] = [1, 50, 120];
    match result {
        Err(cause) if cause.raw_os_error().is_some_and(|code| CODES.contains(&code)) => Ok(()),
        result => result,
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_missing_feature_is_no_failure_but_a_failing_disk_is() {
        let passes = |code| unless_unsupported(Err(io::Error::from_raw_os_error(code))).is_ok();
        assert_eq!([libc::EINVAL, libc::ENOSYS, libc::EOPNOTSUPP].map(passes), [true; 3]);
        assert_eq!([libc::EIO, libc::ENOSPC, libc::EDQUOT].map(passes), [false; 3]);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_that_supports_neither_is_no_failure() {
        let file = File::open("/proc/self/status").unwrap();
        let permissions = file.metadata().unwrap().permissions();
        assert!(file.sync_data().is_err() && file.set_permissions(permissions.clone()).is_err());
        sync(&file).unwrap();
        set_permissions(&file, permissions).unwrap();
    }
}
