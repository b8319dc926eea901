//! The working copy of a checkpoint: a nameless file to which entries are appended.
//!
//! So a checkpoint of any size takes little memory, and saving it is one sequential copy.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use crc32fast::Hasher;

use super::entry::{Entry, Only};
use crate::Result;
use crate::lab::file::{Format, Seal, StoredFile};

pub(super) const FORMAT: Format = Format { name: "checkpoint", magic: *b"GRUNDYcp", version: 1 };
const BUFFER_BYTES: usize = 1 << 16;

#[derive(Debug)]
pub(super) struct Log {
    pub file: StoredFile,
    copy: File,
    /// Of what is in `copy`. A write that fails leaves them as they were.
    len: u64,
    crc: Hasher,
    buffer: Vec<u8>,
    /// How much the file on disk holds, if there is one.
    saved: Option<u64>,
}

impl Log {
    /// Reads and verifies the file, if there is one. It is not written to.
    pub fn open(file: StoredFile) -> Result<Self> {
        let exists = file.path().try_exists().map_err(|cause| file.failed("read", &cause))?;
        let copy = match tempfile::tempfile_in(file.folder()) {
            // A published checkpoint may lie where nothing can be written.
            Err(_) if exists => tempfile::tempfile(),
            copy => copy,
        };
        let copy = copy.map_err(|cause| file.failed("write", &cause))?;
        let (mut len, mut crc) = (0, Hasher::new());
        if exists {
            file.read(|piece| {
                len += piece.len() as u64;
                crc.update(piece);
                (&copy).write_all(piece).map_err(|cause| file.failed("copy", &cause))
            })?;
        }
        Ok(Self { file, copy, len, crc, buffer: Vec::new(), saved: exists.then_some(len) })
    }

    pub fn append(&mut self, entry: &Entry<'_>) -> Result<()> {
        let bytes = postcard::to_stdvec(entry).ok();
        let sized = bytes.and_then(|bytes| Some((u32::try_from(bytes.len()).ok()?, bytes)));
        let (len, bytes) = sized.ok_or_else(|| self.file.refuse("takes no entry of 4 GiB"))?;
        self.buffer.extend(len.to_le_bytes());
        self.buffer.extend(bytes);
        if self.buffer.len() >= BUFFER_BYTES { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        let place = self.copy.seek(SeekFrom::Start(self.len));
        let written = place.and_then(|_| self.copy.write_all(&self.buffer));
        written.map_err(|cause| self.file.failed("write", &cause))?;
        self.len += self.buffer.len() as u64;
        self.crc.update(&self.buffer);
        self.buffer.clear();
        Ok(())
    }

    pub fn for_each(
        &mut self,
        only: Only,
        mut visit: impl FnMut(Entry<'_>) -> Result<()>,
    ) -> Result<()> {
        self.flush()?;
        let failed = |cause: io::Error| self.file.failed("read", &cause);
        let malformed = || self.file.refuse("holds an entry that this release cannot read");
        (&self.copy).rewind().map_err(failed)?;
        let mut body = BufReader::with_capacity(BUFFER_BYTES, &self.copy).take(self.len);
        let (mut len, mut bytes) = ([0; 4], Vec::new());
        while body.limit() > 0 {
            body.read_exact(&mut len).map_err(|_| malformed())?;
            let len = Some(u32::from_le_bytes(len)).filter(|&len| u64::from(len) <= body.limit());
            bytes.resize(len.ok_or_else(malformed)? as usize, 0);
            body.read_exact(&mut bytes).map_err(failed)?;
            if !only.wants(&bytes) {
                continue;
            }
            match postcard::take_from_bytes(&bytes) {
                Ok((Entry::Run { run, .. }, _)) if !run.is_whole() => return Err(malformed()),
                Ok((entry, [])) => visit(entry)?,
                _ => return Err(malformed()),
            }
        }
        Ok(())
    }

    pub fn save(&mut self) -> Result<()> {
        self.flush()?;
        if self.saved != Some(self.len) {
            self.copy.rewind().map_err(|cause| self.file.failed("write", &cause))?;
            self.file
                .replace(Seal { len: self.len, crc: self.crc.clone().finalize() }, &self.copy)?;
            self.saved = Some(self.len);
        }
        Ok(())
    }
}
