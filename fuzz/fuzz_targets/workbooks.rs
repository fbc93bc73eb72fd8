//! A workbook that is damaged anywhere gives a text or a message. Most damage is done before it is
//! packed, since the archive's checksums would stop it there.
#![no_main]

#[path = "../../crates/cli/src/input/workbook/mod.rs"]
mod workbook;

use arbitrary::Arbitrary;
use std::io::{Cursor, Read, Write};
use std::sync::LazyLock;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

type Parts = Vec<(String, Vec<u8>)>;

static BOOKS: LazyLock<[Parts; 2]> = LazyLock::new(|| {
    [
        unpack(include_bytes!("../../crates/cli/tests/frozen/book.xlsx")),
        unpack(include_bytes!("../../crates/cli/tests/frozen/book.ods")),
    ]
});

fn unpack(bytes: &[u8]) -> Parts {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).unwrap();
    let part = |index| {
        let (mut part, mut contents) = (archive.by_index(index).unwrap(), Vec::new());
        part.read_to_end(&mut contents).unwrap();
        (String::from_utf8_lossy(part.name_raw()).into_owned(), contents)
    };
    (0..ZipArchive::new(Cursor::new(bytes)).unwrap().len()).map(part).collect()
}

#[derive(Arbitrary, Debug)]
enum Damage {
    Replace {
        at: u16,
        len: u8,
        with: Vec<u8>,
    },
    Repeat {
        at: u16,
        len: u8,
        to: u16,
    },
    /// Puts a number before the next digit: a row, a count of repeats, a style or a date.
    Number {
        at: u16,
        number: i64,
        shift: u8,
    },
}

impl Damage {
    fn apply(&self, bytes: &mut Vec<u8>) {
        let end = bytes.len();
        let place = |at: u16| usize::from(at) % (end + 1);
        let span = |at: u16, len: u8| place(at)..end.min(place(at) + usize::from(len));
        let (old, new) = match *self {
            Self::Replace { at, len, ref with } => (span(at, len), with.clone()),
            Self::Repeat { at, len, to } => (span(to, 0), bytes[span(at, len)].to_vec()),
            Self::Number { at, number, shift } => {
                let digit = (place(at)..end).find(|&at| bytes[at].is_ascii_digit()).unwrap_or(end);
                (digit..digit, (number >> (shift % 64)).to_string().into_bytes())
            }
        };
        bytes.splice(old, new);
    }
}

libfuzzer_sys::fuzz_target!(|input: (bool, Vec<(u8, Damage)>, Option<Damage>)| {
    let (is_ods, of_parts, of_archive) = input;
    let mut parts = BOOKS[usize::from(is_ods)].clone();
    for (part, damage) in of_parts {
        let part = usize::from(part) % parts.len();
        damage.apply(&mut parts[part].1);
    }
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in parts {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(name, stored).unwrap();
        zip.write_all(&contents).unwrap();
    }
    let mut bytes = zip.finish().unwrap().into_inner();
    of_archive.into_iter().for_each(|damage| damage.apply(&mut bytes));
    if workbook::is_archive(&bytes)
        && let Err(error) = workbook::sheet_as_text(&bytes, None, &Default::default(), 1 << 24)
    {
        assert!(!error.to_string().is_empty());
    }
});
