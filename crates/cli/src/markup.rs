//! Keeps users' names and ids from being read as markup.

use hitmask_tables::escape;

/// `text` for an element or a quoted attribute of SVG or HTML.
pub fn markup(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    entities
        .iter()
        .fold(escape(text).into_owned(), |text, (letter, entity)| text.replace(*letter, entity))
}

/// JSON for a `<script>` element, which `</script` would end and `<!--` would keep from ending.
pub fn script_json(json: &str) -> String {
    json.replace('<', "\\u003c")
}
