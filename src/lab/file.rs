//! The envelope of every binary file that the crate stores, and how a file is replaced.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use crc32fast::Hasher;

use crate::{Error, Result};

const TEMPORARY: &str = ".part";

/// A kind of file.
#[derive(Debug)]
pub(super) struct Format {
    pub name: &'static str,
    pub magic: [u8; 8],
    /// The version that is written. It and all before it are read.
    pub version: u32,
}

/// What the header says of the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Seal {
    pub len: u64,
    pub crc: u32,
}

impl Seal {
    pub fn of(body: &[u8]) -> Self {
        Self { len: body.len() as u64, crc: crc32fast::hash(body) }
    }
}

/// A file of some format, which need not exist.
#[derive(Debug)]
pub(super) struct StoredFile {
    format: &'static Format,
    path: PathBuf,
}

impl StoredFile {
    pub fn new(format: &'static Format, path: &Path) -> Self {
        Self { format, path: path.into() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn refuse(&self, problem: impl Display) -> Error {
        Error::invalid_input(format!("{} {:?} {problem}", self.format.name, self.path))
    }

    pub fn failed(&self, verb: &str, cause: &io::Error) -> Error {
        Error::io(format_args!("{verb} {} {:?}", self.format.name, self.path), cause)
    }

    /// Hands the body to `take`, piece by piece. It may be used only if this then succeeds.
    pub fn read(&self, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let failed = |cause| self.failed("read", &cause);
        // Opening a pipe would wait for ever.
        let metadata = fs::metadata(&self.path).map_err(failed)?;
        if !metadata.is_file() {
            return Err(self.refuse("is not a file"));
        }
        let mut file = BufReader::new(File::open(&self.path).map_err(failed)?);
        let mut piece = Vec::new();
        let mut next = |len: u64, piece: &mut Vec<u8>| {
            piece.clear();
            file.by_ref().take(len).read_to_end(piece).map_err(failed)
        };
        next(24, &mut piece)?;
        let (expected, mut len, mut crc) = (self.read_header(&piece)?, 0, Hasher::new());
        while next(1 << 16, &mut piece)? > 0 {
            len += piece.len() as u64;
            if len > expected.len {
                return Err(self.refuse("was altered: it goes on past its stated end"));
            }
            crc.update(&piece);
            take(&piece)?;
        }
        if len < expected.len {
            return Err(self.refuse(format!("is cut off: it has {len} of {} bytes", expected.len)));
        }
        if crc.finalize() != expected.crc {
            return Err(self.refuse("was altered: its checksum does not match"));
        }
        Ok(())
    }

    fn read_header(&self, header: &[u8]) -> Result<Seal> {
        let Format { name, magic, version: newest } = self.format;
        if header.is_empty() {
            return Err(self.refuse(format!("is empty, and so is no {name}")));
        }
        if !header.iter().zip(magic).all(|(found, expected)| found == expected) {
            return Err(self.refuse(format!("is not a {name} of this library")));
        }
        if header.len() < 24 {
            return Err(self.refuse("is cut off in its header"));
        }
        let number = |bytes: &[u8]| bytes.iter().rfold(0, |all, &byte| all << 8 | u64::from(byte));
        match number(&header[8..12]) {
            0 => Err(self.refuse("was altered: it has version 0")),
            version if version > u64::from(*newest) => Err(self.refuse(format!(
                "has version {version}, which is newer than the {newest} that this release reads"
            ))),
            _ => Ok(Seal { len: number(&header[12..20]), crc: number(&header[20..]) as u32 }),
        }
    }

    /// Replaces the file in one step. Whatever goes wrong, and whenever, the old one stays whole.
    pub fn replace(&self, seal: Seal, body: impl Read) -> Result<()> {
        self.try_replace(seal, body).map_err(|cause| self.failed("write", &cause))
    }

    fn try_replace(&self, seal: Seal, body: impl Read) -> io::Result<()> {
        let (target, prefix) = (self.target(), self.temporary_prefix());
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is not a file"));
        }
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default, and results are for sharing.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut new = builder.prefix(&prefix).suffix(TEMPORARY).tempfile_in(self.folder())?;
        let file = new.as_file_mut();
        // The lock only keeps `remove_leftovers` away, and some file systems have none.
        file.try_lock().ok();
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        let Format { magic, version, .. } = self.format;
        let (version, len) = (version.to_le_bytes(), seal.len.to_le_bytes());
        file.write_all(&[&magic[..], &version, &len, &seal.crc.to_le_bytes()].concat())?;
        if io::copy(&mut body.take(seal.len), file)? < seal.len {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        file.sync_all()?;
        new.persist(&target)?;
        // Not every system can open or sync a folder.
        File::open(self.folder()).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }

    /// Deletes what processes left behind that were killed in the middle of `replace`.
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
