//! Finds the known word that the user meant.

/// Longer words are not compared, because the comparison is quadratic.
const MAX_WORD_BYTES: usize = 128;

/// Far more than any name has. The limit is needed because a whole file may be read as one cell
/// during the search for the header.
const MAX_FOLDED_CHARS: usize = 1024;

const UNITS: &[&str] = &[
    "s",
    "sec",
    "secs",
    "seconds",
    "ms",
    "msec",
    "millis",
    "milliseconds",
    "deg",
    "degrees",
    "rad",
    "radians",
];

/// The candidate most similar to `word`, if any is close enough to suggest. Case and the marks
/// between words do not count.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let folded = fold(word);
    let candidates = candidates.into_iter().filter(|it| word.len().max(it.len()) <= MAX_WORD_BYTES);
    let scored =
        candidates.map(|candidate| (strsim::jaro_winkler(&folded, &fold(candidate)), candidate));
    let best = scored.filter(|&(score, _)| score > 0.84).min_by(|a, b| b.0.total_cmp(&a.0));
    best.map(|(_, candidate)| candidate)
}

/// The remedy for a word that may misspell one of the candidates.
pub fn suggestion<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(word, candidates).map(|meant| format!("did you mean `{}`?", crate::printable(meant)))
}

/// The form in which names are compared: `Time (ms)`, `TimeMs` and `time_ms` are all `timems`.
pub(crate) fn fold(name: &str) -> String {
    name.chars()
        .filter(|&c| !crate::escape::is_padding(c) && !"_-.()[]#".contains(c))
        .take(MAX_FOLDED_CHARS)
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether two names would match the same heading.
pub fn is_same_heading(one: &str, other: &str) -> bool {
    fold(one) == fold(other)
}

/// The known name that a heading probably misspells, so that ignoring the column would lose data.
///
/// This is much stricter than [`nearest`], because it refuses a file that may be right: `cost` is
/// not `cast`, nor `players` `layers`.
pub fn near_miss<'a>(heading: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let near = known.into_iter().filter(|name| is_near_miss(heading, name));
    near.min_by_key(|name| strsim::osa_distance(&fold(heading), &fold(name)))
}

/// Whether a heading is a known name but for its unit, as `time_s` is `time_ms`.
pub fn has_other_unit(heading: &str, known: &str) -> bool {
    let word = fold(heading);
    lacks_unit(&word, known) && known.rsplit_once('_').is_some_and(|(stem, _)| word != fold(stem))
}

fn is_near_miss(heading: &str, known: &str) -> bool {
    if heading.len() > MAX_WORD_BYTES {
        return false;
    }
    let (word, target) = (fold(heading), fold(known));
    let before_remark = heading.split(['(', '[']).next().unwrap_or(heading);
    word.strip_suffix('s') == Some(&target)
        || fold(before_remark) == target
        || lacks_unit(&word, known)
        || is_typo(&word, &target)
}

/// Whether a word is a known name without its unit or with another: `time` or `time_s` for
/// `time_ms`.
fn lacks_unit(word: &str, known: &str) -> bool {
    known.rsplit_once('_').is_some_and(|(stem, unit)| {
        UNITS.contains(&unit)
            && word
                .strip_prefix(&fold(stem))
                .is_some_and(|rest| rest.is_empty() || UNITS.contains(&rest))
    })
}

fn is_typo(word: &str, target: &str) -> bool {
    let edits = strsim::osa_distance(word, target);
    let swapped = edits == 1 && strsim::levenshtein(word, target) == 2;
    // A different first letter makes a different word far more often than a typo.
    let same_start = word.chars().next() == target.chars().next();
    match target.len() {
        0..=3 => false,
        4 => swapped,
        5..=7 => swapped || same_start && edits == 1,
        _ => edits == 1 || same_start && edits == 2,
    }
}
