//! From bytes to text.

use std::borrow::Cow;
use std::str::FromStr;

use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE};

use crate::lines::line_at;
use crate::{Problem, legacy};

/// A text encoding, parsed from a label such as `utf-8`, `utf-16le`, `windows-1252`, `gbk` or
/// `cp949`: the value of `--encoding`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Problem;

    fn from_str(label: &str) -> Result<Self, Problem> {
        let standard = match label.to_ascii_lowercase().as_str() {
            "cp874" => "windows-874",
            "cp932" | "windows-932" => "shift_jis",
            "cp936" | "windows-936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" | "windows-950" => "big5",
            "latin-1" => "latin1",
            "utf16" | "utf-16-le" => "utf-16le",
            "utf-16-be" => "utf-16be",
            _ => label,
        };
        encoding_rs::Encoding::for_label_no_replacement(standard.as_bytes())
            .filter(|&found| found.is_ascii_compatible() || is_utf16(found))
            .map(Self)
            .ok_or_else(|| {
                Problem::new("is not a supported encoding").with_value(label).with_remedy(
                    "use a name such as utf-8, utf-16le, utf-16be, windows-1252, gbk or cp949",
                )
            })
    }
}

/// Decodes a file and drops its byte-order mark. UTF-8 is borrowed, not copied.
///
/// UTF-8, UTF-16, Windows-1252 and GBK are recognised, the last two with a warning, since other
/// code pages can pass for them. `encoding` is for files that do not speak for themselves: a
/// byte-order mark, and text that is plainly UTF-8 or UTF-16, take precedence, because one flag has
/// to serve all the files of a run.
///
/// # Errors
/// The encoding is in doubt, some bytes are invalid in it, or the file is not text.
pub fn decode<'a>(
    bytes: &'a [u8],
    encoding: Option<Encoding>,
    warnings: &mut Vec<Problem>,
) -> Result<Cow<'a, str>, Problem> {
    refuse_workbook(bytes)?;
    let asked = encoding.map(|encoding| encoding.0);
    let text = if let Some((marked, length)) = encoding_rs::Encoding::for_bom(bytes) {
        decode_as(marked, &bytes[length..], "restore the damaged text, and save the file as UTF-8")?
    } else if memchr::memchr(0, bytes).is_some() {
        let utf16 = utf16_byte_order(bytes).or(asked.filter(|&asked| is_utf16(asked)));
        decode_as(utf16.ok_or_else(not_text)?, bytes, NAME_THE_ENCODING)?
    } else {
        decode_unmarked(bytes, asked.filter(|&asked| !is_utf16(asked)), warnings)?
    };
    if text.contains('\0') {
        return Err(not_text());
    }
    Ok(match text {
        Cow::Borrowed(text) => Cow::Borrowed(without_markers(text)),
        Cow::Owned(text) if without_markers(&text).len() == text.len() => Cow::Owned(text),
        Cow::Owned(text) => Cow::Owned(without_markers(&text).to_owned()),
    })
}

const NAME_THE_ENCODING: &str = "save the file as UTF-8, or name its encoding with --encoding";

fn decode_unmarked<'a>(
    bytes: &'a [u8],
    asked: Option<&'static encoding_rs::Encoding>,
    warnings: &mut Vec<Problem>,
) -> Result<Cow<'a, str>, Problem> {
    let encoding = match (str::from_utf8(bytes), asked) {
        (Ok(text), Some(asked)) if !asked.is_single_byte() && legacy::may_be_double_byte(text) => {
            asked
        }
        (Ok(text), None) => return legacy::refuse_disguised_gbk(text).map(|()| text.into()),
        (Ok(text), Some(_)) => return Ok(text.into()),
        (Err(_), Some(asked)) => asked,
        (Err(error), None) => {
            let guess = legacy::detect(bytes, error.valid_up_to())?;
            warnings.push(legacy::guessed(bytes, error.valid_up_to(), guess));
            guess
        }
    };
    decode_as(encoding, bytes, NAME_THE_ENCODING)
}

fn decode_as<'a>(
    encoding: &'static encoding_rs::Encoding,
    bytes: &'a [u8],
    remedy: &str,
) -> Result<Cow<'a, str>, Problem> {
    encoding.decode_without_bom_handling_and_without_replacement(bytes).ok_or_else(|| {
        Problem::new(format!("the text is not valid {}", encoding.name()))
            .at_line(first_invalid_line(encoding, bytes))
            .with_remedy(remedy)
    })
}

fn first_invalid_line(encoding: &'static encoding_rs::Encoding, mut bytes: &[u8]) -> usize {
    if encoding == UTF_8 {
        return line_at(bytes, encoding_rs::Encoding::utf8_valid_up_to(bytes));
    }
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut valid = String::new();
    loop {
        valid.reserve(bytes.len() + 16);
        match decoder.decode_to_string_without_replacement(bytes, &mut valid, true) {
            (DecoderResult::OutputFull, read) => bytes = &bytes[read..],
            _ => return line_at(valid.as_bytes(), valid.len()),
        }
    }
}

fn is_utf16(encoding: &'static encoding_rs::Encoding) -> bool {
    encoding == UTF_16LE || encoding == UTF_16BE
}

/// Digits, delimiters and line ends are ASCII, so UTF-16 has many zeros, on one side of each pair.
fn utf16_byte_order(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let zeros = |side| bytes.iter().skip(side).step_by(2).filter(|&&byte| byte == 0).count();
    let dominates = |many: usize, few: usize| many / 4 >= few && many >= bytes.len().div_ceil(8);
    match (zeros(0), zeros(1)) {
        (first, second) if dominates(second, first) => Some(UTF_16LE),
        (first, second) if dominates(first, second) => Some(UTF_16BE),
        _ => None,
    }
}

/// Converting a file can double its byte-order mark, and `copy /a` ends one with Ctrl-Z.
fn without_markers(text: &str) -> &str {
    text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}')
}

fn refuse_workbook(bytes: &[u8]) -> Result<(), Problem> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(Problem::new("the file is a workbook or an archive, not text")
            .with_remedy("save the sheet as CSV"));
    }
    Ok(())
}

fn not_text() -> Problem {
    Problem::new("the file holds NUL bytes, so it is not text in a recognised encoding")
        .with_remedy(NAME_THE_ENCODING)
}
