//! The types that keys have, and how each is read from a TOML value and from a cell.

use super::from_toml::{Node, Source};
use crate::skill::data::spec::{A_COUNT, as_count, too_deep};
use crate::skill::data::words::{A_FOLLOW, FACING, Word};
use crate::{
    Anchor, Follow, HitBy, HopElevation, MotionKind, Order, Rehit, Revisit, ShapeKind, ShapeSpec,
    Sight, ThenSpec, Trigger, WallMode, limits,
};
use hitmask_tables::{Column, Names, Problem, Row, check_toml_value, nearest};
use std::str::FromStr;
use toml::de::DeValue;

/// A spec whose fields can be found by name.
pub(in crate::skill::data) trait Keyed: Default {
    const KEYS: &[&str];

    fn slot(&mut self, key: &str) -> Option<(&'static str, &mut dyn Slot)>;
}

/// A field of a spec, of whatever type.
pub(in crate::skill::data) trait Slot {
    fn is_number(&self) -> bool;

    fn clear(&mut self);

    fn read_node(&mut self, node: &Node, source: Source) -> Result<(), Problem>;

    fn read_cell(&mut self, row: &Row, column: Column) -> Result<(), Problem>;
}

impl<T: Value> Slot for Option<T> {
    fn is_number(&self) -> bool {
        T::IS_NUMBER
    }

    fn clear(&mut self) {
        *self = None;
    }

    fn read_node(&mut self, node: &Node, source: Source) -> Result<(), Problem> {
        T::from_node(node, source).map(|value| *self = Some(value))
    }

    fn read_cell(&mut self, row: &Row, column: Column) -> Result<(), Problem> {
        // As a layer, `NULL` is a name like any other.
        let names_layers = ["any_of", "all_of", "none_of"].contains(&column.name());
        let text = row.get(column)?.filter(|_| names_layers || !row.is_null(column));
        let Some(text) = text else { return Ok(()) };
        T::from_cell(text, row, column).map(|value| *self = Some(value))
    }
}

trait Value: Sized {
    const IS_NUMBER: bool = false;
    /// How a list of these is written.
    const LIST: &str = "[…]";

    fn from_node(node: &Node, source: Source) -> Result<Self, Problem>;

    fn item_from_node(node: &Node, source: Source) -> Result<Self, Problem> {
        Self::from_node(node, source)
    }

    /// Reads a cell that holds `text`. The types that only occur within lists keep this default.
    fn from_cell(_text: &str, row: &Row, column: Column) -> Result<Self, Problem> {
        Err(row.problem(column, "cannot stand in a cell of its own"))
    }

    /// A list in a cell that has no brackets.
    fn list_from_cell(_: &str, row: &Row, column: Column) -> Result<Vec<Self>, Problem> {
        Err(row.problem(column, "is not a list").with_remedy(format!("write {}", Self::LIST)))
    }
}

/// Straight from the digits, since rounding to `f64` first could give another `f32`.
fn number<F: FromStr>(node: &Node, source: Source) -> Result<F, Problem> {
    let number = match node.get_ref() {
        DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str().parse().ok(),
        DeValue::Integer(integer) => u64::from_str_radix(integer.as_str(), integer.radix())
            .ok()
            .and_then(|whole| whole.to_string().parse().ok()),
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    };
    number.ok_or_else(|| source.refuse(node, "a number", "one such as 12 or 0.5, without quotes"))
}

impl Value for f32 {
    const IS_NUMBER: bool = true;

    fn from_node(node: &Node, source: Source) -> Result<Self, Problem> {
        number(node, source)
    }

    fn from_cell(_: &str, row: &Row, column: Column) -> Result<Self, Problem> {
        row.require(column)
    }
}

impl Value for f64 {
    const IS_NUMBER: bool = true;
    const LIST: &str = "[100, 250]";

    fn from_node(node: &Node, source: Source) -> Result<Self, Problem> {
        number(node, source)
    }

    fn from_cell(_: &str, row: &Row, column: Column) -> Result<Self, Problem> {
        row.require(column)
    }

    fn list_from_cell(text: &str, row: &Row, column: Column) -> Result<Vec<Self>, Problem> {
        // A spreadsheet turns the list `100,200` into a number, and may write it back unchanged.
        if text.split_once(',').is_some_and(|(_, rest)| rest.len() > 1) {
            let remedy = "write a list as 100|200, and one number as 1000 or [62.25]";
            return Err(row.problem(column, "may be a number or a list").with_remedy(remedy));
        }
        // To a spreadsheet, a list of one is a number, which it writes in its own way.
        if !text.contains('|') {
            return Ok(vec![row.require(column)?]);
        }
        text.split('|').map(|item| item.trim().parse()).collect::<Result<_, _>>().map_err(|_| {
            let remedy = "write them as 100|62.5, with a decimal point";
            row.problem(column, "is not a list of numbers").with_remedy(remedy)
        })
    }
}

impl Value for u32 {
    const IS_NUMBER: bool = true;

    fn from_node(node: &Node, source: Source) -> Result<Self, Problem> {
        as_count(number(node, source)?).ok_or_else(|| source.refuse(node, "a count", A_COUNT))
    }

    fn from_cell(_: &str, row: &Row, column: Column) -> Result<Self, Problem> {
        row.require(column)
    }
}

impl Value for bool {
    fn from_node(node: &Node, source: Source) -> Result<Self, Problem> {
        let refuse = || source.refuse(node, "a boolean", "true or false, without quotes");
        node.get_ref().as_bool().ok_or_else(refuse)
    }

    fn from_cell(_: &str, row: &Row, column: Column) -> Result<Self, Problem> {
        row.require(column)
    }
}

/// A name.
impl Value for String {
    const LIST: &str = "[\"enemy\", \"flying\"]";

    /// Skills are often numbered.
    fn from_node(node: &Node, source: Source) -> Result<Self, Problem> {
        match node.get_ref() {
            DeValue::String(name) if !name.is_empty() => Ok(name.to_string()),
            DeValue::Integer(_) => number::<i128>(node, source).map(|name| name.to_string()),
            _ => Err(source.refuse(node, "a name", "one in quotes, such as \"health\"")),
        }
    }

    fn from_cell(text: &str, _: &Row, _: Column) -> Result<Self, Problem> {
        Ok(text.to_owned())
    }

    fn item_from_node(node: &Node, source: Source) -> Result<Self, Problem> {
        let name = node.get_ref().as_str().filter(|name| !name.is_empty() && !name.contains('|'));
        let refuse = || source.refuse(node, "one name", Self::LIST);
        name.map(str::to_owned).ok_or_else(refuse)
    }

    fn list_from_cell(_: &str, row: &Row, column: Column) -> Result<Vec<Self>, Problem> {
        Ok(row.require::<Names>(column)?.map(str::to_owned).collect())
    }
}

impl Value for [f32; 2] {
    const LIST: &str = "[[0, 0], [4, 0], [4, 3]]";

    fn from_node(node: &Node, source: Source) -> Result<Self, Problem> {
        match node.get_ref().as_array().map(|items| &items[..]) {
            Some([x, y]) => Ok([number(x, source)?, number(y, source)?]),
            _ => Err(source.refuse(node, "a point", "two numbers in brackets, as [4, 0]")),
        }
    }
}

impl Value for ShapeSpec {
    const LIST: &str = "[{ shape = \"circle\", radius = 2 }, …]";

    fn from_node(node: &Node, source: Source) -> Result<Self, Problem> {
        let Some(table) = node.get_ref().as_table() else {
            return Err(source.refuse(node, "a table of shape keys", Self::LIST));
        };
        if source.unions >= limits::NESTING {
            return Err(source.place(Problem::new(too_deep()), node.span()));
        }
        Source { unions: source.unions + 1, ..source }.read_all_keys(table)
    }
}

impl Value for ThenSpec {
    const LIST: &str = "[{ skill = \"blast\", on = \"end\" }, …]";

    fn from_node(node: &Node, source: Source) -> Result<Self, Problem> {
        let table = node.get_ref().as_table();
        let table = table.ok_or_else(|| source.refuse(node, "a skill to start", Self::LIST))?;
        Source { line_starts: source.line_starts, unions: 1, ..Source::cell(source.text) }
            .read_all_keys(table)
    }
}

impl Value for Follow {
    fn from_node(node: &Node, source: Source) -> Result<Self, Problem> {
        match node.get_ref() {
            DeValue::Boolean(follows) => Ok(Self::from_bool(*follows)),
            DeValue::String(word) if word.eq_ignore_ascii_case(FACING) => Ok(Self::Facing),
            _ => Err(source.refuse(node, "a way to follow", A_FOLLOW)),
        }
    }

    fn from_cell(text: &str, row: &Row, column: Column) -> Result<Self, Problem> {
        if text.eq_ignore_ascii_case(FACING) {
            return Ok(Self::Facing);
        }
        let refuse = |_| {
            row.problem(column, "is not a way to follow").with_remedy(format!("write {A_FOLLOW}"))
        };
        row.require(column).map(Self::from_bool).map_err(refuse)
    }
}

impl<T: Value> Value for Vec<T> {
    const LIST: &str = "[[[1, 1], [2, 1], [2, 2]], …]";

    fn from_node(node: &Node, source: Source) -> Result<Self, Problem> {
        let items = node.get_ref().as_array().ok_or_else(|| source.refuse(node, "a list", T::LIST));
        items?.iter().map(|item| T::item_from_node(item, source)).collect()
    }

    fn from_cell(text: &str, row: &Row, column: Column) -> Result<Self, Problem> {
        if !text.starts_with('[') {
            return T::list_from_cell(text, row, column);
        }
        check_toml_value(text).map_err(|problem| problem.in_column(column.name()))?;
        let node = DeValue::parse(text).map_err(|error| {
            let cause = format!("is not a list as TOML writes it ({})", error.message());
            row.problem(column, cause).with_remedy(format!("write {}", T::LIST))
        })?;
        Self::from_node(&node, Source::cell(text))
            .map_err(|problem| problem.in_column(column.name()))
    }
}

/// In any case, since spreadsheets capitalise what is typed.
fn word<W: Word>(text: &str) -> Result<W, Problem> {
    W::from_spelling(&text.to_ascii_lowercase()).ok_or_else(|| {
        let all = W::SPELLINGS.join(", ");
        let remedy = match nearest(text, W::SPELLINGS.iter().copied()) {
            Some(word) => format!("did you mean `{word}`?"),
            None => "write one of those".to_owned(),
        };
        Problem::new(format!("is not one of {all}")).with_value(text).with_remedy(remedy)
    })
}

macro_rules! word_values {
    ($($name:ident),*) => {$(
        impl Value for $name {
            fn from_node(node: &Node, source: Source) -> Result<Self, Problem> {
                let remedy = || format!("one in quotes, such as \"{}\"", Self::SPELLINGS[0]);
                let text = node.get_ref().as_str();
                word(text.ok_or_else(|| source.refuse(node, "a word", &remedy()))?)
                    .map_err(|problem| source.place(problem, node.span()))
            }

            fn from_cell(text: &str, _: &Row, column: Column) -> Result<Self, Problem> {
                word(text).map_err(|problem| problem.in_column(column.name()))
            }
        }
    )*};
}

word_values!(ShapeKind, MotionKind, Order, HitBy, Rehit);
word_values!(Revisit, HopElevation, Anchor, Trigger, WallMode, Sight);
