//! Keeps users' names and ids from being read as markup.

use crate::output::steers_terminal;

/// `text` with visible stand-ins for what XML forbids, and for what would hide or reorder the text
/// around it.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if steers_terminal(letter) || matches!(letter, '\u{FFFE}' | '\u{FFFF}') {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// `text` for an element or a quoted attribute of SVG or HTML.
pub fn markup(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities.iter().fold(printable(text), |text, (letter, entity)| text.replace(*letter, entity))
}

/// JSON for a `<script>` element, which `</script` would end and `<!--` would keep from ending.
pub fn script_json(json: &str) -> String {
    json.replace('<', "\\u003c")
}
