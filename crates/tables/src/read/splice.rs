//! Replaces parts of a file's text, and leaves every other byte as it is.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::decode::named;
use crate::{Dialect, Mistake, printable};

/// A range of the text that [`decode`](crate::decode) gave, and the text to put there.
pub type Patch = (Range<usize>, String);

/// Applies sorted patches that do not overlap to a table's bytes, in the table's own encoding.
///
/// # Errors
/// The encoding lacks a character of a patch.
pub fn splice(
    bytes: &[u8],
    patches: &[Patch],
    kind: &str,
    dialect: &Dialect,
) -> Result<Vec<u8>, Mistake> {
    splice_as(named(Some(kind), dialect).or(named(None, dialect)), bytes, patches)
}

/// [`splice`] for the text that [`decode_toml`](crate::decode_toml) gave.
///
/// # Errors
/// The encoding lacks a character of a patch.
pub fn splice_toml(
    bytes: &[u8],
    patches: &[Patch],
    kind: &str,
    dialect: &Dialect,
) -> Result<Vec<u8>, Mistake> {
    splice_as(named(Some(kind), dialect), bytes, patches)
}

fn splice_as(
    named: Option<&'static Encoding>,
    bytes: &[u8],
    patches: &[Patch],
) -> Result<Vec<u8>, Mistake> {
    let encoding = Encoding::for_bom(bytes).map(|(marked, _)| marked).or(named).unwrap_or(UTF_8);
    let (text, _) = encoding.decode_without_bom_handling(bytes);
    let marks = text.len() - text.trim_start_matches('\u{FEFF}').len();

    // Encoding the whole text again would not do: some encodings have two codes for one character.
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut read, mut decoded) = (0, 0);
    let mut byte_offset = |text_offset: usize| {
        if encoding == UTF_8 {
            return marks + text_offset;
        }
        while decoded < marks + text_offset && read < bytes.len() {
            decoded += decoder.decode_to_utf8(&bytes[read..=read], &mut [0; 16], false).2;
            read += 1;
        }
        read
    };
    let mut spliced = Vec::with_capacity(bytes.len());
    let mut copied = 0;
    for (range, replacement) in patches {
        spliced.extend(&bytes[copied..byte_offset(range.start)]);
        spliced.extend(encode(replacement, encoding)?);
        copied = byte_offset(range.end);
    }
    spliced.extend(&bytes[copied..]);
    Ok(spliced)
}

fn encode(text: &str, encoding: &'static Encoding) -> Result<Vec<u8>, Mistake> {
    // `encoding_rs` reads UTF-16, but does not write it.
    if encoding == UTF_16LE {
        return Ok(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    } else if encoding == UTF_16BE {
        return Ok(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    match encoding.encode(text) {
        (bytes, _, false) => Ok(bytes.into_owned()),
        _ => Err(Mistake::new(format!(
            "`{}` has a character that the file's encoding, {}, lacks",
            printable(text.trim()),
            encoding.name()
        ))
        .with_remedy("use other characters, or save the file as UTF-8")),
    }
}
