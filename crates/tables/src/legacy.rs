//! Tells Windows-1252 from GBK.
//!
//! A table may hold a single word that is not ASCII, which is too little for a statistical
//! detector, and such a detector never admits doubt. So each encoding is asked whether the file
//! would be sensible text in it, and only a lone yes counts.

use encoding_rs::{Encoding, GBK, WINDOWS_1252};

use crate::lines::line_at;
use crate::{Problem, printable};

/// The encoding of `bytes`, which stop being UTF-8 at `offset`.
pub(crate) fn detect(bytes: &[u8], offset: usize) -> Result<&'static Encoding, Problem> {
    match (reads_as_western(bytes), reads_as_chinese(bytes)) {
        (true, false) => Ok(WINDOWS_1252),
        (false, true) => Ok(GBK),
        (true, true) => Err(two_readings(bytes, offset, WINDOWS_1252)),
        (false, false) => {
            Err(Problem::new("the text is not valid UTF-8, and not clearly Windows-1252 or GBK")
                .at_line(line_at(bytes, offset))
                .with_remedy(
                    "save the file as UTF-8, or name its encoding, as in --encoding gbk or \
                     --encoding windows-1252",
                ))
        }
    }
}

/// Whether valid UTF-8 could be a double-byte encoding by accident: it has only two-byte
/// characters, and none of them is part of a Latin word.
pub(crate) fn may_be_double_byte(text: &str) -> bool {
    !text.is_ascii()
        && runs(text.as_bytes())
            .all(|run| !run.touches_letter() && run.bytes.iter().all(|&byte| byte < 0xE0))
}

/// Some short Chinese words are valid UTF-8: `圣水` becomes `ʥˮ`, which is a word in no language.
pub(crate) fn refuse_disguised_gbk(text: &str) -> Result<(), Problem> {
    if !may_be_double_byte(text) {
        return Ok(());
    }
    // Letters beyond Greek and Russian count as odd only if they form no word of some length.
    let has_words = runs(text.as_bytes()).any(|run| run.bytes.len() > 4);
    let is_odd = |c| matches!(c, '\u{180}'..='\u{36F}') || c >= '\u{460}' && !has_words;
    if let Some(offset) = text.find(is_odd)
        && reads_as_chinese(text.as_bytes())
    {
        return Err(two_readings(text.as_bytes(), offset, encoding_rs::UTF_8));
    }
    Ok(())
}

/// The warning that `bytes`, which stop being UTF-8 at `offset`, are taken to be in `guess`.
pub(crate) fn guessed(bytes: &[u8], offset: usize, guess: &'static Encoding) -> Problem {
    let (name, word) = (guess.name(), word_at(bytes, offset, guess));
    Problem::new(format!("the encoding is guessed to be {name}, which gives `{word}`"))
        .at_line(line_at(bytes, offset))
        .with_remedy(format!(
            "pass --encoding {} to confirm, or name another, such as cp1250 or cp949",
            name.to_lowercase()
        ))
}

fn word_at(bytes: &[u8], offset: usize, encoding: &'static Encoding) -> String {
    let ends_word = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphabetic();
    let start = bytes[..offset].iter().rposition(ends_word).map_or(0, |end| end + 1);
    let word = bytes[start..].split(ends_word).next().unwrap_or_default();
    printable(&encoding.decode_without_bom_handling(word).0)
}

fn two_readings(bytes: &[u8], offset: usize, other: &'static Encoding) -> Problem {
    let reading = |encoding| word_at(bytes, offset, encoding);
    let name = other.name();
    Problem::new(format!(
        "the text could be `{}` in {name} or `{}` in GBK",
        reading(other),
        reading(GBK)
    ))
    .at_line(line_at(bytes, offset))
    .with_remedy(format!("say which with --encoding {} or --encoding gbk", name.to_lowercase()))
}

/// Valid GBK, most of it from the rows that hold the 3,755 common characters and punctuation.
fn reads_as_chinese(bytes: &[u8]) -> bool {
    let (mut common, mut rare) = (0_usize, 0_usize);
    let mut rest = bytes.iter();
    while let Some(lead) = rest.find(|byte| !byte.is_ascii()) {
        match (lead, rest.next()) {
            (0xA1..=0xA3 | 0xB0..=0xD7, Some(0xA1..)) => common += 1,
            _ => rare += 1,
        }
    }
    common / 2 >= rare && GBK.decode_without_bom_handling_and_without_replacement(bytes).is_some()
}

fn reads_as_western(bytes: &[u8]) -> bool {
    runs(bytes).all(|run| run.reads_as_western())
}

/// Consecutive bytes that are not ASCII, with their neighbours.
struct Run<'a> {
    before: u8,
    bytes: &'a [u8],
    after: u8,
}

fn runs(bytes: &[u8]) -> impl Iterator<Item = Run<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + Encoding::ascii_valid_up_to(&bytes[end..]);
        end = start + bytes[start..].iter().take_while(|byte| !byte.is_ascii()).count();
        (start < end).then(|| Run {
            before: bytes[..start].last().copied().unwrap_or(b' '),
            bytes: &bytes[start..end],
            after: bytes.get(end).copied().unwrap_or(b' '),
        })
    })
}

impl Run<'_> {
    fn touches_letter(&self) -> bool {
        self.before.is_ascii_alphabetic() || self.after.is_ascii_alphabetic()
    }

    /// Western text has lone symbols, and a few accented letters at a time inside words.
    fn reads_as_western(&self) -> bool {
        // Valid UTF-8 here means that the file is damaged UTF-8, or a mixture.
        if self.bytes.len() > 4 || str::from_utf8(self.bytes).is_ok() {
            return false;
        }
        let (text, _) = WINDOWS_1252.decode_without_bom_handling(self.bytes);
        let mut previous = char::from(self.before);
        for c in text.chars() {
            // These are what the accented letters of DOS and old Macs turn into.
            let misplaced = previous.is_lowercase() && (c.is_uppercase() || "‚ƒ„†‡ˆ‰".contains(c));
            if c.is_control() || misplaced {
                return false;
            }
            previous = c;
        }
        let is_typographic = |c| "\u{A0}€…‘’“”„–—™".contains(c);
        let inner = text.trim_start_matches(['¡', '¿', '«']).trim_end_matches(['»', '®']);
        self.bytes.len() == 1
            || (self.touches_letter() || text.contains(is_typographic))
                && inner.chars().all(|c| is_typographic(c) || c >= 'À' && c.is_alphabetic())
    }
}
