//! Standard output, standard error and output files.

use anyhow::{Context, Result};
use std::borrow::Cow;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

/// Writes to standard output. A reader that has seen enough, such as `head`, is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Writes a whole file, or leaves what was there as it was.
pub fn write_file(path: &Path, contents: &[u8]) -> Result<()> {
    replace(path, contents).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Renaming would put a plain file in the place of a link, a pipe or a device.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if fs::metadata(&path).is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, contents);
    }
    let draft = path.with_file_name(format!(".hitmask-{}.tmp", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let written = file.write_all(contents);
    drop(file);
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| {
        // The first error is the one to tell.
        let _ = fs::remove_file(&draft);
    })
}

/// Tells of something that may be a mistake.
pub fn warn(message: impl Display) {
    say("warning", &message.to_string());
}

/// Tells why the command stops: one line for each mistake.
pub fn report(error: &anyhow::Error) {
    format!("{error:#}").lines().for_each(|line| say("error", line));
}

fn say(label: &str, message: &str) {
    // With standard error closed, nobody is left to tell.
    let _ = writeln!(io::stderr(), "{label}: {}", escape(message));
}

/// Whether a character would control a terminal, or hide or reorder text on it.
pub fn steers_terminal(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}')
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{206F}')
}

/// Users' text for a terminal, with what would steer it spelt out.
pub fn escape(text: &str) -> Cow<'_, str> {
    if !text.contains(steers_terminal) {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if steers_terminal(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped.into()
}

/// One warning for many rows: about the first of them, with a count of the others.
#[derive(Default)]
pub struct Repeated {
    first: Option<String>,
    more: usize,
}

impl Repeated {
    pub fn note(&mut self, message: impl FnOnce() -> String) {
        match self.first {
            None => self.first = Some(message()),
            Some(_) => self.more += 1,
        }
    }

    /// Gives the warning, if there is one, and starts afresh.
    pub fn warn(&mut self) {
        match std::mem::take(self) {
            Self { first: None, .. } => {}
            Self { first: Some(first), more: 0 } => warn(first),
            Self { first: Some(first), more } => warn(format!("{first} (and {more} more like it)")),
        }
    }
}
