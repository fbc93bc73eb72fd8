//! Keeps users' text from becoming a formula in a sheet.

/// Puts a `'` wherever a spreadsheet could see a formula start. A spreadsheet that splits at
/// semicolons or tabs ignores the quotes, and so starts a new cell after each of those and after
/// each line break.
pub fn push_without_formulas(field: &mut String, text: &str) {
    let is_digits = |rest: &str| !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit());
    if text.strip_prefix('-').is_some_and(is_digits) {
        return field.push_str(text);
    }
    for (index, piece) in text.split_inclusive([';', '\t', '\n', '\r']).enumerate() {
        let rest = if index == 0 {
            text.trim_start()
        } else {
            piece.trim_start_matches(|c: char| c.is_whitespace() || c == '"')
        };
        if rest.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
            field.push('\'');
        }
        field.push_str(piece);
    }
}
