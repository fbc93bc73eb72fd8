//! Skills from TOML. Each key is deserialised alone, so that one mistake does not hide the next.

use super::draft::{Draft, Lines};
use super::loader::Loader;
use super::zeros::ZeroCells;
use crate::{LoadError, Mistake, SkillSpec};
use hitmask_tables::{
    Dialect, Rename, Setting, check_toml_document, near_miss, printable, suggestion,
};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::MapDeserializer;
use std::borrow::Cow;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Error};

type Entry<'a> = (Spanned<Cow<'a, str>>, Spanned<DeValue<'a>>);

/// Sets one key of a spec from a TOML value.
pub(super) fn read_key<'de>(
    spec: &mut SkillSpec,
    key: &'static str,
    value: impl IntoDeserializer<'de, Error>,
) -> Result<(), Error> {
    SkillSpec::deserialize(MapDeserializer::new([(key, value)].into_iter()))
        .map(|parsed| spec.take_key(key, parsed))
}

/// An error's message, truncated because it may quote any amount of the user's text.
pub(super) fn cause(error: &Error) -> String {
    /// Enough for any message that quotes a sensible value.
    const MAX_CHARS: usize = 400;
    error.message().chars().take(MAX_CHARS).collect()
}

pub(super) fn read(text: &str, dialect: &Dialect, loader: &mut Loader) -> Result<(), LoadError> {
    // TOML knows LF and CRLF, but not the lone CR of old editors.
    let text = if text.contains('\n') { text.into() } else { Cow::from(text.replace('\r', "\n")) };
    check_toml_document(&text)?;
    let file = File { dialect, line_ends: text.match_indices('\n').map(|(end, _)| end).collect() };
    let document = DeTable::parse(&text).map_err(|error| {
        let line = file.line(error.span().map_or(0, |span| span.start));
        let mistake = Mistake::new(format!("is not valid TOML: {}", cause(&error))).at_line(line);
        mistake.with_value(text.lines().nth(line - 1).unwrap_or_default().trim())
    })?;

    for (name, node) in in_file_order(document.into_inner()) {
        let line = file.line(name.span().start);
        let name = name.into_inner().into_owned();
        match node.into_inner() {
            DeValue::Table(table) => file.read_skill(name, line, table, loader),
            // A list of tables is `[[cleave]]`, and was meant as a skill.
            other if file.ignores(&name, &[]) && !has_tables(&other) => {}
            _ => loader.errors.push(
                Mistake::new("is not a skill's table").at_line(line).with_value(&name).with_remedy(
                    "start each skill with its name in single brackets, as in [cleave]",
                ),
            ),
        }
    }
    Ok(())
}

fn has_tables(value: &DeValue) -> bool {
    value.as_array().is_some_and(|items| items.iter().any(|item| item.get_ref().is_table()))
}

fn in_file_order(table: DeTable) -> Vec<Entry> {
    let mut entries: Vec<_> = table.into_iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

struct File<'a> {
    dialect: &'a Dialect,
    line_ends: Vec<usize>,
}

impl File<'_> {
    fn line(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    fn read_skill(&self, name: String, line: usize, table: DeTable, loader: &mut Loader) {
        let mut spec = SkillSpec::default();
        let mut key_lines = Vec::new();
        let mut errors = LoadError::empty();
        for (key, value) in self.known_keys(table, SkillSpec::KEYS, &mut errors) {
            let start = key.span().start;
            let key = key.into_inner();
            key_lines.push((key, self.line(start)));
            if let Err(error) = read_key(&mut spec, key, value) {
                let line = self.line(error.span().map_or(start, |span| span.start));
                errors.push(Mistake::new(format!("in {key}, {}", cause(&error))).at_line(line));
            }
        }
        let lines = Lines { skill: line, keys: key_lines };
        loader.add(Draft { name, spec, lines, zeros: ZeroCells::default(), errors });
    }

    /// A table's entries, with renames applied and the game's own keys dropped. Recurses into a
    /// union's `parts`.
    fn known_keys<'i>(
        &self,
        table: DeTable<'i>,
        keys: &[&'static str],
        errors: &mut LoadError,
    ) -> Vec<(Spanned<&'static str>, Spanned<DeValue<'i>>)> {
        let renames = self.dialect.renames.iter().filter(|rename| match rename.heading.as_str() {
            "" => table.contains_key(rename.name.as_str()),
            heading => keys.contains(&rename.name.as_str()) && table.contains_key(heading),
        });
        let renames: Vec<_> = renames.inspect(|rename| rename.note_use()).collect();
        let mut known: Vec<(Spanned<_>, _)> = Vec::new();
        for (key, mut value) in in_file_order(table) {
            let written: &str = key.get_ref();
            let meant = match renames.iter().find(|rename| rename.heading == written) {
                Some(rename) => &rename.name,
                None if renames.iter().any(|rename| rename.name == written) => continue,
                None => written,
            };
            let mistake = match keys.iter().find(|&&key| key == meant) {
                Some(name) if known.iter().any(|(other, _)| other.get_ref() == name) => {
                    Mistake::new(format!("repeats the key `{name}`"))
                        .with_remedy("remove one of the two")
                }
                Some(&name) => {
                    if let ("parts", DeValue::Array(parts)) = (name, value.get_mut()) {
                        parts
                            .iter_mut()
                            .for_each(|part| self.keep_known_keys(part.get_mut(), errors));
                    }
                    known.push((Spanned::new(key.span(), name), value));
                    continue;
                }
                None if self.ignores(written, &renames) => continue,
                // Skip the costly search for a suggestion when the error will be dropped anyway.
                None if errors.is_full() => Mistake::new(""),
                None => Mistake::new("is not a known key").with_remedy(self.remedy(
                    written,
                    value.get_ref(),
                    keys,
                )),
            };
            errors.push(mistake.with_value(written).at_line(self.line(key.span().start)));
        }
        known
    }

    fn keep_known_keys(&self, part: &mut DeValue, errors: &mut LoadError) {
        if let DeValue::Table(table) = part {
            for (key, value) in
                self.known_keys(std::mem::take(table), SkillSpec::SHAPE_KEYS, errors)
            {
                table.insert(Spanned::new(key.span(), key.into_inner().into()), value);
            }
        }
    }

    /// Whether an unknown key can be skipped as one of the game's own, in a table with these
    /// renames.
    fn ignores(&self, key: &str, renames: &[&Rename]) -> bool {
        let is_not_renamed = |name: &&str| renames.iter().all(|rename| rename.name != *name);
        self.dialect.ignores_other_keys
            && near_miss(key, SkillSpec::KEYS.iter().copied().filter(is_not_renamed)).is_none()
    }

    fn remedy(&self, key: &str, value: &DeValue, keys: &[&str]) -> String {
        let meant = near_miss(key, keys.iter().copied())
            .map(|it| format!("did you mean `{}`?", printable(it)));
        if SkillSpec::KEYS.contains(&key) {
            return "move it out to the skill".into();
        } else if value.is_table() && meant.is_none() {
            return "tables do not nest; write [cleave], or [\"fire.ball\"] for a name with a dot"
                .into();
        }
        meant.or_else(|| suggestion(key, keys.iter().copied())).unwrap_or_else(|| {
            let ignore = self.dialect.advise(Setting::IgnoreOtherKeys);
            format!("correct it, remove it, or {ignore} if it is a key of your game")
        })
    }
}
