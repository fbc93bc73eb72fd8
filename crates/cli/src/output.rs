//! Standard output, standard error and output files.

use anyhow::{Context, Result};
use hitmask_replay::Warnings;
use hitmask_tables::escape;
use std::fmt::Display;
use std::fs;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// As many links in a row as an operating system follows.
const MAX_LINKS: usize = 40;

/// The status that a shell gives a program which Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// The temporary file that was made last.
static TEMP_FILE: Mutex<Option<PathBuf>> = Mutex::new(None);

/// Writes to standard output. A reader that has seen enough, such as `head`, is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Writes a whole file, or leaves what was there as it was. A link stays a link, and a file keeps
/// its permissions.
pub fn write_file(path: &Path, contents: &[u8]) -> Result<()> {
    replace(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = match fs::metadata(path) {
        // Renaming would put a plain file in the place of a pipe or a device.
        Ok(old) if !old.is_file() => return fs::write(path, contents),
        Ok(old) => Some(old),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let path = end_of_links(path);
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    if old.is_none() {
        // The umask applies, as for any new file. A temporary file would be private.
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    }
    // Setting the handler fails after `plan`, whose own handler lets the file be finished.
    let _ = ctrlc::set_handler(remove_temp_file_and_exit);
    let mut noted = lock_temp_file();
    let mut temp_file = builder.prefix(".hitmask-").tempfile_in(path.parent().unwrap_or(&path))?;
    *noted = Some(temp_file.path().to_owned());
    drop(noted);
    temp_file.write_all(contents)?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, and for anyone else this is no reason to fail.
            let _ = fchown(&temp_file, Some(old.uid()), Some(old.gid()));
        }
        temp_file.as_file().set_permissions(old.permissions())?;
    }
    temp_file.as_file().sync_all()?;
    let _uninterrupted = lock_temp_file();
    temp_file.persist(path).map(drop).map_err(|failure| failure.error)
}

fn lock_temp_file() -> MutexGuard<'static, Option<PathBuf>> {
    TEMP_FILE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Exits while holding the lock, so that no other temporary file is begun.
fn remove_temp_file_and_exit() {
    let temp_file = lock_temp_file();
    if let Some(path) = &*temp_file {
        // The file is already gone if it was finished.
        let _ = fs::remove_file(path);
    }
    std::process::exit(INTERRUPTED);
}

/// Unlike `canonicalize`, this also follows a link to a file that is yet to be written.
fn end_of_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MAX_LINKS + 1).last().unwrap_or_default()
}

/// Runs a job, and then prints its warnings, whether or not it failed.
pub fn with_warnings<T>(job: impl FnOnce(&mut Warnings) -> T) -> T {
    let mut warnings = Warnings::default();
    let outcome = job(&mut warnings);
    warnings.lines().iter().for_each(warn);
    outcome
}

/// Prints a warning about something that may be a mistake.
pub fn warn(message: impl Display) {
    say("warning", &message.to_string());
}

/// Prints why the command stops: one line for each mistake.
pub fn report(error: &anyhow::Error) {
    format!("{error:#}").lines().for_each(|line| say("error", line));
}

fn say(label: &str, message: &str) {
    // With standard error closed, nobody is left to tell.
    let _ = writeln!(io::stderr(), "{label}: {}", escape(message));
}
