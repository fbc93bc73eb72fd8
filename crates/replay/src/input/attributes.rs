//! The columns of a body that the crowd and the moves share: height, facing and parts, and the
//! groups and values that skills name.

use super::groups::{GroupTable, ZeroGroup};
use super::{cells, schemas};
use anyhow::{Result, bail};
use hitmask::{Body, GroupKind, ValueKind, limits};
use hitmask_tables::{Column, Mistake, Row, Schema, Table, is_same_heading, printable};
use std::sync::Arc;

/// A body's extra discs: forward, side and radius.
pub type Parts = Arc<[[f32; 3]]>;

/// The columns that the skills have asked for.
#[derive(Clone, Debug, Default)]
pub struct AttributeColumns {
    /// The column of each kind of group, by the kind's number.
    pub kinds: Vec<String>,
    /// The column of each value, by the value's number.
    pub values: Vec<String>,
    /// Whether a skill looks at how bodies face.
    pub needs_facing: bool,
    /// The error for the first name that exceeded the library's limit.
    overflow: Option<String>,
}

impl AttributeColumns {
    pub(super) fn kind(&mut self, name: &str) -> GroupKind {
        let name = self.spelling(name);
        find_or_add(&mut self.kinds, name, GroupKind::ALL, "kinds of group", &mut self.overflow)
    }

    pub(super) fn value(&mut self, name: &str) -> ValueKind {
        let name = self.spelling(name);
        find_or_add(&mut self.values, name, ValueKind::ALL, "values", &mut self.overflow)
    }

    /// A skill may name a column that is read anyway, such as `radius`, and in any case.
    fn spelling(&self, name: &str) -> String {
        let fixed =
            [schemas::ATTRIBUTES, schemas::CROWD, schemas::MOVES].map(|schema| schema.names());
        let mut known = fixed.into_iter().flatten().map(|it| it as &str).chain(self.named());
        known.find(|known| is_same_heading(known, name)).unwrap_or(name).to_owned()
    }

    pub(super) fn check_room(&mut self, file: &str) -> Result<()> {
        match self.overflow.take() {
            Some(cause) => bail!("{file}: {cause}"),
            None => Ok(()),
        }
    }

    /// The columns of the kinds of group, and then of the values.
    pub fn named(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().chain(&self.values).map(String::as_str)
    }

    /// Calls `read` with a table's schema, widened by these columns.
    pub(super) fn with_schema<T>(&self, table: &Schema, read: impl FnOnce(&Schema) -> T) -> T {
        let own = table.names().chain(schemas::ATTRIBUTES.names().map(|it| it as &str));
        let mut names: Vec<_> = own.collect();
        for name in self.named() {
            names.extend((!names.contains(&name)).then_some(name));
        }
        let (numbers, texts): (Vec<_>, Vec<_>) = names.iter().partition(|&&name| {
            table.is_number(name)
                || schemas::ATTRIBUTES.is_number(name) && !self.is_kind(name)
                || self.values.iter().any(|value| value == name)
        });
        // Games have words of their own that are near these, such as `weight` and `party`.
        let exact: Vec<_> = schemas::ATTRIBUTES.names().collect();
        read(&table.numbers(&numbers).texts(&texts).exact(&exact))
    }

    fn is_kind(&self, name: &str) -> bool {
        self.kinds.iter().any(|kind| kind == name)
    }

    pub(super) fn in_table<'a>(
        &'a self,
        table: &Table<'a>,
        zero: Option<ZeroGroup>,
    ) -> AttributeReader<'a> {
        let present = |name: &'a str| Some(table.column(name)).filter(|it| it.is_present());
        let own = |name| present(name).filter(|_| !self.is_kind(name));
        let kinds = GroupKind::ALL.iter().zip(&self.kinds);
        let values = ValueKind::ALL.iter().zip(&self.values);
        let facing = ["facing_rad", "facing_deg"];
        AttributeReader {
            groups: kinds.filter_map(|(&kind, name)| Some((kind, present(name)?))).collect(),
            values: values.filter_map(|(&kind, name)| Some((kind, present(name)?))).collect(),
            height: own("height"),
            facing: facing.into_iter().find_map(own).map(|_| facing.map(|it| table.column(it))),
            parts: own("parts"),
            zero,
            file_kind: table.kind(),
        }
    }
}

fn find_or_add<K: Copy>(
    names: &mut Vec<String>,
    name: String,
    all: &[K],
    what: &str,
    overflow: &mut Option<String>,
) -> K {
    let number = names.iter().position(|known| *known == name).unwrap_or(names.len());
    if number == all.len() {
        overflow.get_or_insert_with(|| {
            let name = printable(&name);
            format!("`{name}` is one too many; all skills together may name {number} {what}")
        });
    } else if number == names.len() {
        names.push(name);
    }
    all[number % all.len()]
}

/// Reads the attribute columns that one table has.
pub(super) struct AttributeReader<'a> {
    groups: Vec<(GroupKind, Column<'a>)>,
    values: Vec<(ValueKind, Column<'a>)>,
    height: Option<Column<'a>>,
    facing: Option<[Column<'a>; 2]>,
    parts: Option<Column<'a>>,
    zero: Option<ZeroGroup>,
    file_kind: &'a str,
}

/// The attributes that one row gives.
#[derive(Default, PartialEq)]
pub(super) struct Attributes {
    groups: [Option<u32>; limits::GROUP_KINDS],
    values: [Option<f32>; limits::VALUES],
    height: Option<f32>,
    facing_deg: Option<f32>,
    pub parts: Option<Parts>,
}

impl AttributeReader<'_> {
    pub fn has_facings(&self) -> bool {
        self.facing.is_some()
    }

    pub fn has_parts(&self) -> bool {
        self.parts.is_some()
    }

    /// `None` if all of the row's attribute cells are empty.
    #[inline]
    pub fn read(&self, row: &Row, groups: &mut GroupTable) -> Result<Option<Attributes>, Mistake> {
        let or_unread = |mistake| cells::or_unread(mistake, self.file_kind);
        let has_none = self.height.or(self.parts).is_none() && self.facing.is_none();
        if has_none && self.groups.is_empty() && self.values.is_empty() {
            return Ok(None);
        }
        let height = self.height.map_or(Ok(None), |column| cells::size(row, column));
        let facing_deg = self.facing.map_or(Ok(None), |both| cells::facing_deg(row, both));
        let parts = self.parts.map_or(Ok(None), |column| parts(row, column));
        let mut found = Attributes {
            height: height.map_err(or_unread)?,
            facing_deg: facing_deg.map_err(or_unread)?,
            parts: parts.map_err(or_unread)?,
            ..Attributes::default()
        };
        for &(kind, column) in &self.groups {
            found.groups[kind.index()] = groups.of_cell(kind, row, column, self.zero)?;
        }
        for &(kind, column) in &self.values {
            found.values[kind.index()] = row.get(column)?;
        }
        Ok((found != Attributes::default()).then_some(found))
    }
}

impl Attributes {
    /// Sets all attributes but the parts, which the library keeps apart from a body.
    pub fn applied_to(&self, mut body: Body) -> Body {
        for (&kind, group) in GroupKind::ALL.iter().zip(self.groups) {
            body = group.map_or(body, |group| body.group(kind, group));
        }
        for (&kind, value) in ValueKind::ALL.iter().zip(self.values) {
            body = value.map_or(body, |value| body.value(kind, value));
        }
        body.height(self.height.unwrap_or(body.height))
            .facing_deg(self.facing_deg.unwrap_or(body.facing_deg))
    }
}

fn parts(row: &Row, column: Column) -> Result<Option<Parts>, Mistake> {
    let Some(text) = row.get::<&str>(column)?.filter(|_| !row.is_null(column)) else {
        return Ok(None);
    };
    let refuse = |cause: &str, remedy: &str| row.mistake(column, cause).with_remedy(remedy);
    if text.matches('[').count() > limits::BODY_PARTS + 1 {
        let cause = format!("has more than the limit of {} parts", limits::BODY_PARTS);
        return Err(refuse(&cause, "use fewer, larger discs"));
    }
    let parts: Vec<[f32; 3]> = serde_json::from_str(if text == "|" { "[]" } else { text })
        .map_err(|_| {
            let form = "write [[forward, side, radius], …], as in [[4, 0, 1], [-2.5, 0, 0.5]]";
            refuse("is not a list of parts", form)
        })?;
    let fits = |part: &[f32; 3]| part[2] >= 0.0 && part.iter().all(|it| it.abs() <= limits::SIZE);
    if !parts.iter().all(fits) {
        let range = "write offsets from -1e8 to 1e8, and radii from 0 to 1e8";
        return Err(refuse("has a number out of range", range));
    }
    Ok(Some(parts.into()))
}
