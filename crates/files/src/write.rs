use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use astragal_core::{Error, Result};
use tempfile::TempPath;

/// A file that takes its place whole on [`commit`](Self::commit), or not at all.
#[derive(Debug)]
pub struct AtomicFile {
    writer: BufWriter<File>,
    /// `None` for a device or a pipe, which cannot be replaced and is written directly.
    temporary: Option<TempPath>,
    path: PathBuf,
}

impl AtomicFile {
    /// Starts a file at `path`. What is there now stays until the commit.
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|cause| Error::input(cannot_write(path, &cause)))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            let writer = BufWriter::new(File::options().write(true).open(path)?);
            return Ok(Self { writer, temporary: None, path: path.to_owned() });
        }
        if existing.as_ref().is_some_and(|found| found.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        // Write through a link rather than replace it.
        let path = if path.is_symlink() { fs::canonicalize(path)? } else { path.to_owned() };
        let folder = path.parent().filter(|p| p != &Path::new("")).unwrap_or(Path::new("."));
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".astragal-")
            .make_in(folder, |name| File::create_new(name))?
            .into_parts();
        if let Some(found) = existing {
            file.set_permissions(found.permissions())?;
        }
        Ok(Self { writer: BufWriter::new(file), temporary: Some(temporary), path })
    }

    /// Adds `bytes` to the file.
    pub fn append(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.write_all(bytes.as_ref()).map_err(|cause| Error::failed(cause.to_string()))
    }

    /// Puts the finished file in its place.
    pub fn commit(self) -> Result<()> {
        let Self { writer, temporary, path } = self;
        let finish = || -> io::Result<()> {
            let file = writer.into_inner()?;
            if let Some(temporary) = temporary {
                file.sync_data()?;
                drop(file);
                temporary.persist(&path)?;
            }
            Ok(())
        };
        finish().map_err(|cause| Error::failed(cannot_write(&path, &cause)))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|cause| io::Error::other(cannot_write(&self.path, &cause)))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|cause| io::Error::other(cannot_write(&self.path, &cause)))
    }
}

/// Writes the whole file at `path`, or leaves what was there.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let mut file = AtomicFile::create(path)?;
    file.append(contents)?;
    file.commit()
}

/// Finds out before long work whether its result can be saved at `path`. It changes nothing.
pub fn check_writable(path: &Path) -> Result<()> {
    // Opening a pipe and closing it again would end its reader's input.
    let is_stream = fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir());
    if is_stream { Ok(()) } else { AtomicFile::create(path).map(drop) }
}

fn cannot_write(path: &Path, cause: &io::Error) -> String {
    format!("cannot write {}: {cause}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_old_file_stays_until_the_commit_and_nothing_is_left_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("result.json");
        write_file(&path, "old").unwrap();
        let mut abandoned = AtomicFile::create(&path).unwrap();
        abandoned.append("new".repeat(10_000)).unwrap();
        drop(abandoned);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        write_file(&path, "new").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_missing_folder_or_a_folder_in_the_way_is_found_early() {
        let folder = tempfile::tempdir().unwrap();
        assert!(check_writable(&folder.path().join("no/result.json")).is_err());
        assert!(check_writable(folder.path()).is_err());
        check_writable(&folder.path().join("result.json")).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
