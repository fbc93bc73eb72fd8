//! From bytes to text.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use super::lines::line_at;
use crate::{Dialect, Mistake, Setting};

/// Decodes a table of some [kind](crate::Schema::kind): as its byte order mark says, else as the
/// dialect does, else as UTF-8, which is borrowed and not copied.
///
/// # Errors
/// The file is not text in that encoding, or the encoding of all tables would garble its UTF-8.
pub fn decode<'a>(bytes: &'a [u8], kind: &str, dialect: &Dialect) -> Result<Cow<'a, str>, Mistake> {
    let (None, Some(shared)) = (named(Some(kind), dialect), named(None, dialect)) else {
        return decode_toml(bytes, kind, dialect);
    };
    let text = decode_as(shared, bytes, kind, dialect);
    let is_other = |utf8: &str| !text.as_ref().is_ok_and(|text| text == without_markers(utf8));
    if str::from_utf8(bytes).is_ok_and(|utf8| !utf8.contains('\0') && is_other(utf8)) {
        let [utf8, other] = [UTF_8, shared]
            .map(|it| dialect.advise(Setting::Encoding(kind, &it.name().to_lowercase())));
        let cause =
            format!("the file could be UTF-8, but all tables are read as {}", shared.name());
        return Err(Mistake::new(cause).with_remedy(format!("{utf8}, or {other}")));
    }
    text
}

/// [`decode`] for TOML. TOML is UTF-8 by definition, so the encoding of all tables does not apply.
///
/// # Errors
/// The file is not text in its encoding.
pub fn decode_toml<'a>(
    bytes: &'a [u8],
    kind: &str,
    dialect: &Dialect,
) -> Result<Cow<'a, str>, Mistake> {
    decode_as(named(Some(kind), dialect).unwrap_or(UTF_8), bytes, kind, dialect)
}

pub(crate) fn named(
    kind: Option<&str>,
    dialect: &Dialect,
) -> Option<&'static encoding_rs::Encoding> {
    dialect.encodings.iter().rfind(|(own, _)| *own == kind).map(|(_, encoding)| encoding.0)
}

fn decode_as<'a>(
    encoding: &'static encoding_rs::Encoding,
    bytes: &'a [u8],
    kind: &str,
    dialect: &Dialect,
) -> Result<Cow<'a, str>, Mistake> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Err(Mistake::new("the file is a workbook or an archive, not text")
            .with_remedy("save the sheet as CSV"));
    }
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    if let Some(offset) = text.find(if is_malformed { '\u{FFFD}' } else { '\0' }) {
        let setting = dialect.advise(Setting::Encoding(kind, "NAME"));
        return Err(Mistake::new(format!("the file is not {} text", encoding.name()))
            .at_line(line_at(text.as_bytes(), offset))
            .with_remedy(format!(
                "save it as UTF-8, or {setting} with its encoding, such as windows-1252, gbk or \
                 utf-16le"
            )));
    }
    Ok(match text {
        Cow::Borrowed(text) => Cow::Borrowed(without_markers(text)),
        Cow::Owned(text) if without_markers(&text).len() == text.len() => Cow::Owned(text),
        Cow::Owned(text) => Cow::Owned(without_markers(&text).to_owned()),
    })
}

/// Converting a file can double its byte order mark, and `copy /a` ends one with Ctrl-Z.
fn without_markers(text: &str) -> &str {
    text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}')
}
