//! Rewords the remedies for skill files, which name Rust's methods, for callers in other languages.

/// The library's words, and what stands in their place. `…` is any text within one line.
const REWORDINGS: [(&str, &str); 10] = [
    ("call SkillFile::ignore_other_keys()", "set the load flag IGNORE_OTHER_KEYS"),
    ("call SkillFile::decimal_comma(true)", "set the load flag DECIMAL_COMMA"),
    ("call SkillFile::decimal_comma(false)", "set the load flag DECIMAL_POINT"),
    // The other settings have no flag, so the file has to change.
    (", or call SkillFile::encoding(…utf-16le", ""),
    (", or call SkillFile::zero_is_empty(…if it is meant", ""),
    ("call SkillFile::comments(…to read them", "delete the row, or the mark at its start"),
    (", or call SkillFile::columns(…)]). If not", ". If not"),
    (", or call SkillFile::columns(…)]) to say what yours mean", ""),
    ("call SkillFile::columns(…)]) to name the one", "rename the one"),
    ("call SkillFile::columns(…)]) if", "rename the column if"),
];

pub(crate) fn reword(message: &str) -> String {
    let reword_line = |line: &str| {
        REWORDINGS.iter().fold(line.to_owned(), |line, (old, new)| replace(line, old, new))
    };
    message.split_inclusive('\n').map(reword_line).collect()
}

fn replace(mut line: String, pattern: &str, new: &str) -> String {
    let (head, tail) = pattern.split_once('…').unwrap_or((pattern, ""));
    while let Some((before, rest)) = line.split_once(head) {
        let Some((_, after)) = rest.split_once(tail) else { break };
        line = [before, new, after].concat();
    }
    line
}
