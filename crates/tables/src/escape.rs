//! Escapes users' text, so that it cannot control a terminal or hide the text around it.

use std::borrow::Cow;

const MAX_VALUE_CHARS: usize = 60;

/// Whether a character would control a terminal, or hide or reorder text on it.
pub fn steers_terminal(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61C}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{FEFF}')
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{206F}')
}

/// Users' text for a terminal or a page. Characters that would control a terminal or break XML are
/// escaped.
pub fn escape(text: &str) -> Cow<'_, str> {
    escape_if(text, |c| steers_terminal(c) || matches!(c, '\u{FFFE}' | '\u{FFFF}'))
}

/// Users' text for a message: the first 60 characters, and then `…`. Joiners and soft hyphens are
/// escaped too, since one may be all that is wrong with a name.
pub fn printable(text: &str) -> String {
    let end = text.char_indices().nth(MAX_VALUE_CHARS).map_or(text.len(), |(end, _)| end);
    let is_invisible = |c| steers_terminal(c) || matches!(c, '\u{AD}' | '\u{200C}' | '\u{200D}');
    escape_if(&text[..end], is_invisible).into_owned() + if end < text.len() { "…" } else { "" }
}

fn escape_if(text: &str, is_unsafe: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&is_unsafe) {
        return text.into();
    }
    let spell = |c: char| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}

/// Whether a character is trimmed from the ends of a cell or a name.
pub(crate) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}
