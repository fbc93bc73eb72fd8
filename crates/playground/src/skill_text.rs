//! The file of skills as text: where its skills and keys stand, and changes to them in place.

use crate::file::SceneFile;
use crate::scene::Scene;
use anyhow::{Context, Result};
use hitmask::{SkillFile, SkillSet, SkillSpec};
use hitmask_replay::in_file;
use hitmask_replay::input::{FileKind, is_toml};
use hitmask_tables::{
    Dialect, EditableTable, Patch, Schema, decode, decode_toml, splice, splice_toml,
};
use serde_json::{Map, Value};
use std::collections::BTreeSet;
use std::ops::Range;
use toml::de::DeTable;

const KIND: &str = FileKind::Skills.name();

/// A file of skills, as TOML or as CSV.
pub struct SkillText {
    file: SceneFile,
    dialect: Dialect,
    is_toml: bool,
    /// With the file's own line ends.
    text: String,
}

/// Where a skill is written.
pub struct SkillPlace {
    pub name: String,
    pub lines: [usize; 2],
    /// Its own, in the file's order.
    pub keys: Vec<KeyPlace>,
    extends: Option<String>,
    /// Whether it is a table in braces.
    is_inline: bool,
}

pub struct KeyPlace {
    /// As hitmask names it, whatever the file does.
    pub key: String,
    pub line: usize,
    /// The key's place in TOML, and the value's.
    key_span: Range<usize>,
    span: Range<usize>,
}

impl SkillPlace {
    fn key(&self, key: &str) -> Option<&KeyPlace> {
        self.keys.iter().find(|place| place.key == key)
    }
}

/// A skill, its base, the base of that, and so on.
pub fn lineage<'a>(
    skill: &str,
    places: &'a [SkillPlace],
) -> impl Iterator<Item = &'a SkillPlace> + use<'a> {
    let named = |name: &str| places.iter().find(|place| place.name == name);
    std::iter::successors(named(skill), move |place| named(place.extends.as_deref()?))
        .take(places.len())
}

/// The skill that gives `skill` this key, which may be itself, and the key's place there.
pub fn origin<'a>(
    skill: &str,
    key: &str,
    places: &'a [SkillPlace],
) -> Option<(&'a str, &'a KeyPlace)> {
    lineage(skill, places).find_map(|place| Some((place.name.as_str(), place.key(key)?)))
}

/// The keys that a skill has, with their values.
pub fn values_of(spec: &SkillSpec) -> Map<String, Value> {
    // Going through text gives an `f32` no more digits than it needs.
    serde_json::to_string(spec).and_then(|json| serde_json::from_str(&json)).unwrap_or_default()
}

impl SkillText {
    pub fn open(scene: &Scene) -> Result<Self> {
        let (file, options) = (scene.require(FileKind::Skills)?.clone(), scene.read_options()?);
        let is_toml = is_toml(&file.source(FileKind::Skills)?, &options);
        let decode = if is_toml { decode_toml } else { decode };
        let text = decode(&file.bytes, KIND, &options.dialect)
            .map_err(|mistake| in_file(&file.label(), mistake))?
            .into_owned();
        Ok(Self { file, dialect: options.dialect, is_toml, text })
    }

    /// The text as a browser's text area has it, with each line ended by LF.
    pub fn editable(&self) -> String {
        self.text.replace("\r\n", "\n").replace('\r', "\n")
    }

    /// The place of each line, without its line end.
    fn lines(&self) -> Vec<Range<usize>> {
        let mut lines = Vec::new();
        let mut start = 0;
        while let Some(length) = self.text[start..].find(['\r', '\n']) {
            lines.push(start..start + length);
            start += length + if self.text[start + length..].starts_with("\r\n") { 2 } else { 1 };
        }
        lines.push(start..self.text.len());
        lines
    }

    /// Saves an edit of [`Self::editable`]. The lines that are the same keep their bytes.
    pub fn replace(self, edited: &str, scene: &mut Scene) -> Result<()> {
        let (old, new): (_, Vec<_>) = (self.lines(), edited.split('\n').collect());
        let is_same = |(old, new): (&Range<usize>, &&str)| self.text[old.clone()] == **new;
        let shorter = old.len().min(new.len());
        let from_end = old.iter().rev().zip(new.iter().rev()).take(shorter - 1);
        let same_tail = from_end.take_while(|&pair| is_same(pair)).count();
        let paired = shorter - same_tail;
        let changed = old.iter().zip(&new).take(paired).filter(|&pair| !is_same(pair));
        let mut patches: Vec<Patch> =
            changed.map(|(old, &new)| (old.clone(), new.into())).collect();

        let line_end = old.get(1).map_or("\n", |second| &self.text[old[0].end..second.start]);
        let added = new[paired..new.len() - same_tail].iter().flat_map(|&line| [line_end, line]);
        patches.push((old[paired - 1].end..old[old.len() - same_tail - 1].end, added.collect()));
        self.save(&patches, scene)
    }

    /// Changes one value, and nothing else of the file. A skill gets its own copy of an inherited key.
    pub fn set(self, skill: &str, key: &str, value: &str, scene: &mut Scene) -> Result<()> {
        const GONE: &str = "the skill no longer has that key";
        let (set, _) = scene.skill_set()?;
        let places = self.places(&set)?;
        let row = places.iter().position(|place| place.name == skill).context(GONE)?;
        let (owner, place) = origin(skill, key, &places).context(GONE)?;
        if self.is_toml {
            let patch = if owner == skill {
                (place.span.clone(), value.into())
            } else {
                let entry = format!("{} = {value}", &self.text[place.key_span.clone()]);
                self.after_extends(&places[row], &entry).context(GONE)?
            };
            return self.save(&[patch], scene);
        }
        let mut table = self.table(&set)?;
        table.set(row, key, value);
        self.save(&table.patches(), scene)
    }

    /// The patch that adds an entry to a skill in TOML, next to its `extends` and written like that.
    fn after_extends(&self, skill: &SkillPlace, entry: &str) -> Option<Patch> {
        let extends = skill.key("extends")?;
        if skill.is_inline {
            return Some((extends.span.end..extends.span.end, format!(", {entry}")));
        }
        let lines = self.lines();
        let line_end = lines.get(1).map_or("\n", |second| &self.text[lines[0].end..second.start]);
        // The indent, and the skill's name if its keys are dotted.
        let prefix = &self.text[lines[extends.line - 1].start..extends.key_span.start];
        let end = lines.iter().find(|line| line.end >= extends.span.end)?.end;
        Some((end..end, format!("{line_end}{prefix}{entry}")))
    }

    /// Turns the lines with these numbers into comments, if the file is TOML.
    pub fn comment_out(self, numbers: &BTreeSet<usize>, scene: &mut Scene) -> Result<()> {
        let lines = self.lines();
        let starts = numbers.iter().filter(|_| self.is_toml).map(|number| lines[number - 1].start);
        let patches: Vec<_> = starts.map(|start| (start..start, "# ".into())).collect();
        self.save(&patches, scene)
    }

    fn save(mut self, patches: &[Patch], scene: &mut Scene) -> Result<()> {
        let splice = if self.is_toml { splice_toml } else { splice };
        self.file.bytes = splice(&self.file.bytes, patches, KIND, &self.dialect)
            .map_err(|mistake| in_file(&self.file.label(), mistake))?;
        scene.put(FileKind::Skills, self.file);
        Ok(())
    }

    /// `set` is what the file was read as. In CSV, there is one place for each row.
    pub fn places(&self, set: &SkillSet) -> Result<Vec<SkillPlace>> {
        if self.is_toml {
            return self.toml_places();
        }
        let table = self.table(set)?;
        let place = |row| {
            let line = table.line(row).unwrap_or_default();
            let keys = table.names().filter(|key| !table.get(row, key).is_empty());
            let keys =
                keys.map(|key| KeyPlace { key: key.into(), line, key_span: 0..0, span: 0..0 });
            SkillPlace {
                name: table.get(row, "skill").into(),
                lines: [line; 2],
                keys: keys.collect(),
                extends: Some(table.get(row, "extends"))
                    .filter(|it| !it.is_empty())
                    .map(Into::into),
                is_inline: false,
            }
        };
        Ok((0..table.len()).map(place).collect())
    }

    fn table(&self, set: &SkillSet) -> Result<EditableTable> {
        let values = set.iter().flat_map(|(.., spec)| values_of(spec));
        let numeric: BTreeSet<_> = values.filter(|it| it.1.is_number()).map(|it| it.0).collect();
        let (numbers, texts): (Vec<_>, Vec<_>) =
            SkillFile::column_names().partition(|&key| numeric.contains(key));
        let schema = Schema::new().kind(KIND).numbers(&numbers).texts(&texts);
        EditableTable::open(&self.text, &schema, &["skill"], &self.dialect)
            .map_err(|mistakes| in_file(&self.file.label(), mistakes))
    }

    fn toml_places(&self) -> Result<Vec<SkillPlace>> {
        // TOML does not know the lone CR of old editors.
        let text = if self.text.contains('\n') { self.text.clone() } else { self.editable() };
        let lines = self.lines();
        let line = |offset: usize| lines.partition_point(|line| line.start <= offset);
        let renames = self.dialect.renames.iter().filter(|rename| rename.holds_for(KIND));
        let document = DeTable::parse(&text)?.into_inner();
        let places = document.iter().filter_map(|(name, table)| {
            let is_inline = text[table.span().start..].starts_with('{');
            let table = table.get_ref().as_table()?;
            let mut extends = None;
            let keys = table.iter().filter_map(|(written, value)| {
                let (key_span, written) = (written.span(), &**written.get_ref());
                let renamed = renames.clone().find(|rename| rename.heading == written);
                let is_displaced = renames.clone().any(|rename| {
                    rename.name == written
                        && (rename.heading.is_empty() || table.contains_key(&*rename.heading))
                });
                let key = renamed.map(|it| &*it.name).or((!is_displaced).then_some(written))?;
                if key == "extends" {
                    let number = value.get_ref().as_integer().map(ToString::to_string);
                    extends = value.get_ref().as_str().map(Into::into).or(number);
                }
                let line = line(key_span.start);
                Some(KeyPlace { key: key.into(), line, key_span, span: value.span() })
            });
            let mut keys: Vec<_> = keys.collect();
            keys.sort_by_key(|key| key.span.start);
            let end = keys.last().map_or(name.span().end, |key| key.span.end);
            let lines = [name.span().start, end].map(line);
            Some(SkillPlace { name: name.get_ref().to_string(), lines, keys, extends, is_inline })
        });
        Ok(places.collect())
    }
}
