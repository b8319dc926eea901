//! A file that errors can name, and how it is replaced.

use std::fmt::Display;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, Result};

const TEMPORARY: &str = ".part";

/// A path, at which there need be no file yet, and what the file is for.
#[derive(Clone, Debug)]
pub(super) struct NamedFile {
    what: &'static str,
    path: PathBuf,
}

impl NamedFile {
    pub fn new(what: &'static str, path: &Path) -> Self {
        Self { what, path: path.into() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn refuse(&self, problem: impl Display) -> Error {
        Error::invalid_input(format!("{} {:?} {problem}", self.what, self.path))
    }

    pub fn newer(&self, version: u64, newest: u64) -> Error {
        self.refuse(format!(
            "has version {version}, which is newer than the {newest} that this release reads"
        ))
    }

    pub fn failed(&self, verb: &str, cause: &io::Error) -> Error {
        Error::io(format_args!("{verb} {} {:?}", self.what, self.path), cause)
    }

    pub fn open(&self) -> Result<File> {
        let failed = |cause| self.failed("read", &cause);
        // Opening a pipe would wait for ever.
        if !fs::metadata(&self.path).map_err(failed)?.is_file() {
            return Err(self.refuse("is not a file"));
        }
        File::open(&self.path).map_err(failed)
    }

    /// Replaces the file in one step. Whatever goes wrong, and whenever, the old one stays whole.
    pub fn replace_with(&self, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
        let failed = |cause| self.failed("write", &cause);
        let mut new = self.temporary().map_err(failed)?;
        write(new.as_file_mut())?;
        new.as_file().sync_all().map_err(failed)?;
        new.persist(self.target()).map_err(|refusal| failed(refusal.error))?;
        // Not every system can open or sync a folder.
        File::open(self.folder()).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    fn temporary(&self) -> io::Result<NamedTempFile> {
        let (old, prefix) = (fs::metadata(&self.path).ok(), self.temporary_prefix());
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not a file"));
        }
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default, and results are for sharing.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let new = builder.prefix(&prefix).suffix(TEMPORARY).tempfile_in(self.folder())?;
        let file = new.as_file();
        // The lock only keeps `remove_leftovers` away, and some file systems have none.
        file.try_lock().ok();
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        Ok(new)
    }

    /// Deletes what processes left behind that were killed in the middle of `replace_with`.
    pub fn remove_leftovers(&self) {
        let prefix = self.temporary_prefix();
        for entry in fs::read_dir(self.folder()).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_ours = name.starts_with(&prefix) && name.ends_with(TEMPORARY);
            if is_ours && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
                fs::remove_file(entry.path()).ok();
            }
        }
    }

    /// A link is followed, and not replaced.
    fn target(&self) -> PathBuf {
        fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone())
    }

    pub fn folder(&self) -> PathBuf {
        let target = self.target();
        target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(".".as_ref())
            .into()
    }

    fn temporary_prefix(&self) -> String {
        format!(".{}.grundy-", self.target().file_name().unwrap_or_default().to_string_lossy())
    }
}
