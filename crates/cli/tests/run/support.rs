//! Runs the command on files given as text.

use std::fs;
use std::process::{Command, Output};
use tempfile::TempDir;

pub fn hitmask() -> Command {
    Command::new(env!("CARGO_BIN_EXE_hitmask"))
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec()).unwrap()
}

/// The inputs of a run. At first: one cast of `s`, a circle of 5, on body 1, which it hits.
pub struct Run {
    pub folder: TempDir,
    files: Vec<String>,
    flags: Vec<String>,
}

impl Run {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), files: Vec::new(), flags: Vec::new() }
            .crowd("id,x,y\n1,3,0")
            .circle("")
            .casts("skill,x,y\ns,0,0")
    }

    /// A file's stem is the flag that names it.
    pub fn file(mut self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.folder.path().join(name), contents).unwrap();
        self.files.retain(|other| stem(other) != stem(name));
        self.files.push(name.to_owned());
        self
    }

    /// Leaves out the file of this flag.
    pub fn without(mut self, flag: &str) -> Self {
        self.files.retain(|name| stem(name) != flag);
        self
    }

    pub fn crowd(self, contents: impl AsRef<[u8]>) -> Self {
        self.file("crowd.csv", contents)
    }

    pub fn skills(self, contents: impl AsRef<[u8]>) -> Self {
        self.file("skills.toml", contents)
    }

    /// Makes `s` the only skill, with keys that are split by semicolons.
    pub fn skill(self, keys: &str) -> Self {
        self.skills(format!("[s]\n{}", keys.replace(';', "\n")))
    }

    /// Makes `s` a circle of 5 with further keys.
    pub fn circle(self, keys: &str) -> Self {
        self.skill(&format!("shape = 'circle'; radius = 5; {keys}"))
    }

    pub fn casts(self, contents: impl AsRef<[u8]>) -> Self {
        self.file("casts.csv", contents)
    }

    pub fn moves(self, contents: impl AsRef<[u8]>) -> Self {
        self.file("moves.csv", contents)
    }

    /// Replaces the flags.
    pub fn flags(mut self, flags: &str) -> Self {
        self.flags = flags.split_whitespace().map(str::to_owned).collect();
        self
    }

    pub fn command(&self, format: &str) -> Command {
        let mut command = hitmask();
        command.current_dir(self.folder.path()).args(["run", "--format", format]).args(&self.flags);
        for name in &self.files {
            command.arg(format!("--{}", stem(name))).arg(name);
        }
        command
    }

    #[track_caller]
    fn succeed(&self, format: &str) -> Output {
        let output = self.command(format).output().unwrap();
        assert!(output.status.success(), "{}", text(&output.stderr));
        output
    }

    #[track_caller]
    pub fn output(&self, format: &str) -> String {
        text(&self.succeed(format).stdout)
    }

    #[track_caller]
    pub fn warnings(&self) -> String {
        text(&self.succeed("csv").stderr)
    }

    /// The CSV rows, split at every comma.
    #[track_caller]
    pub fn whole_rows(&self) -> Vec<Vec<String>> {
        let output = self.output("csv");
        output.lines().skip(1).map(|line| line.split(',').map(str::to_owned).collect()).collect()
    }

    /// The same up to the distance.
    #[track_caller]
    pub fn rows(&self) -> Vec<Vec<String>> {
        self.whole_rows().into_iter().map(|row| row[..5].to_vec()).collect()
    }

    /// The ids, joined by spaces.
    #[track_caller]
    pub fn ids(&self) -> String {
        self.rows().iter().map(|row| &*row[1]).collect::<Vec<_>>().join(" ")
    }

    /// Each row as `id@time`, to a tenth of a millisecond, and with a `-` before an exit.
    #[track_caller]
    pub fn timeline(&self) -> String {
        let event = |row: &Vec<String>| {
            let time = (row[2].parse::<f64>().unwrap() * 10.0).round() / 10.0;
            format!("{}{}@{time}", if row[3] == "exit" { "-" } else { "" }, row[1])
        };
        self.rows().iter().map(event).collect::<Vec<_>>().join(" ")
    }

    /// Asserts exit status 2, nothing on standard output, and a message with all these words.
    #[track_caller]
    pub fn is_refused(&self, words: &[&str]) {
        let output = self.command("csv").output().unwrap();
        assert_eq!((output.status.code(), &*text(&output.stdout)), (Some(2), ""));
        assert_has(&text(&output.stderr), words);
    }
}

fn stem(name: &str) -> &str {
    name.split('.').next().unwrap()
}

#[track_caller]
pub fn assert_has(message: &str, words: &[&str]) {
    for word in words {
        assert!(message.contains(word), "no {word:?} in:\n{message}");
    }
}

/// A header, and a row for each number below `count`.
pub fn table(header: &str, count: usize, row: impl FnMut(usize) -> String) -> String {
    format!("{header}\n{}", (0..count).map(row).collect::<Vec<_>>().join("\n"))
}
