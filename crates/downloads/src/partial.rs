//! The folder of a download in progress, held by one Atlan at a time.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use fs4::{FileExt, TryLockError};

use super::PullError;

/// When it is dropped, all that holds no fetched byte is removed.
pub struct Partial {
    folder: PathBuf,
    _lock: File,
}

impl Partial {
    pub fn take(folder: &Path) -> Result<Self, PullError> {
        folder.parent().map(fs::create_dir_all).transpose()?;
        let path = folder.with_extension("lock");
        loop {
            let lock = File::create(&path)?;
            match FileExt::try_lock(&lock) {
                // The last holder removed this file just after it was opened here, so its lock keeps nobody out.
                Ok(()) if is_removed(&lock) => {}
                Ok(()) => {
                    let partial = Self { folder: folder.into(), _lock: lock };
                    return Ok(fs::create_dir_all(folder).map(|()| partial)?);
                }
                Err(TryLockError::WouldBlock) => return Err(PullError::Busy),
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
        }
    }
}

#[cfg(unix)]
fn is_removed(file: &File) -> bool {
    file.metadata().is_ok_and(|file| std::os::unix::fs::MetadataExt::nlink(&file) == 0)
}

#[cfg(not(unix))]
fn is_removed(_: &File) -> bool {
    false
}

impl Drop for Partial {
    fn drop(&mut self) {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        for empty in files.filter(|file| file.metadata().is_ok_and(|file| file.len() == 0)) {
            fs::remove_file(empty.path()).ok();
        }
        fs::remove_dir(&self.folder).ok();
        fs::remove_file(self.folder.with_extension("lock")).ok();
    }
}
