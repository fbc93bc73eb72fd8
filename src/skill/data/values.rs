//! Custom deserialisers for keys whose plain types would accept too much or too little.

use crate::limits;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

type Read<'de, T, D> = Result<Option<T>, <D as Deserializer<'de>>::Error>;

/// A `u32` that may be written as a float, since exporters write `5.0` for 5.
pub(super) fn count<'de, D: Deserializer<'de>>(deserializer: D) -> Read<'de, u32, D> {
    let count = |number: f64| match number as u32 {
        count if f64::from(count) == number => Ok(count),
        _ => Err(Error::invalid_value(
            Unexpected::Float(number),
            &"a whole number from 0 to 4294967295",
        )),
    };
    Option::deserialize(deserializer)?.map(count).transpose()
}

/// A name that may be written as an integer, since skills are often numbered.
pub(super) fn name<'de, D: Deserializer<'de>>(deserializer: D) -> Read<'de, String, D> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a name in quotes")]
    enum Name {
        Text(String),
        Signed(i64),
        Unsigned(u64),
    }
    match Option::deserialize(deserializer)? {
        None => Ok(None),
        Some(Name::Text(text)) if text.is_empty() => Err(Error::custom("the name is empty")),
        Some(Name::Text(text)) => Ok(Some(text)),
        Some(Name::Signed(number)) => Ok(Some(number.to_string())),
        Some(Name::Unsigned(number)) => Ok(Some(number.to_string())),
    }
}

/// A list of names. None may contain `|`, which separates names in tables, so that no body could
/// have it.
pub(super) fn names<'de, D: Deserializer<'de>>(deserializer: D) -> Read<'de, Vec<String>, D> {
    let names = Option::<Vec<String>>::deserialize(deserializer)?;
    match names.iter().flatten().find(|name| name.is_empty() || name.contains('|')) {
        Some(name) => Err(Error::invalid_value(Unexpected::Str(name), &"one name")),
        None => Ok(names),
    }
}

/// A list of numbers, or one number alone.
pub(super) fn numbers<'de, D: Deserializer<'de>>(deserializer: D) -> Read<'de, Vec<f32>, D> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a number, or a list of numbers")]
    enum Numbers {
        One(f32),
        List(Vec<f32>),
    }
    match Option::deserialize(deserializer)? {
        None => Ok(None),
        Some(Numbers::One(number)) => Ok(Some(vec![number])),
        Some(Numbers::List(list)) if list.is_empty() => Err(Error::custom("the list is empty")),
        Some(Numbers::List(list)) => Ok(Some(list)),
    }
}

pub(super) fn write_numbers<S: Serializer>(
    numbers: &Option<Vec<f32>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match numbers.as_deref() {
        Some([number]) => Some(number).serialize(serializer),
        list => list.serialize(serializer),
    }
}

/// What must be written as a table. A derived struct would take a list too, as its keys in order.
struct Table<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Keys<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Keys<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a table in braces, as { key = value }")
            }

            fn visit_map<A: MapAccess<'de>>(self, keys: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(keys))
            }
        }
        deserializer.deserialize_map(Keys(PhantomData)).map(Self)
    }
}

pub(super) fn table<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Read<'de, T, D> {
    Ok(Option::deserialize(deserializer)?.map(|Table(table)| table))
}

pub(super) fn tables<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Read<'de, Vec<T>, D> {
    let tables = Option::<Vec<Table<T>>>::deserialize(deserializer)?;
    Ok(tables.map(|tables| tables.into_iter().map(|Table(table)| table).collect()))
}

/// A number for each of some names of values.
pub(super) fn bounds<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Read<'de, BTreeMap<String, f32>, D> {
    let bounds: Option<BTreeMap<String, f32>> = table(deserializer)?;
    if bounds.iter().flatten().any(|(name, _)| name.trim().is_empty()) {
        return Err(Error::custom("the name of a value is empty"));
    }
    Ok(bounds)
}

/// Read through a `Vec`, since an array would silently drop a third number.
#[derive(Deserialize)]
#[serde(try_from = "Vec<f32>")]
struct Point([f32; 2]);

impl TryFrom<Vec<f32>> for Point {
    type Error = &'static str;

    fn try_from(numbers: Vec<f32>) -> Result<Self, Self::Error> {
        numbers.try_into().map(Self).or(Err("a point is two numbers in brackets, as [4, 0]"))
    }
}

fn bare(points: Vec<Point>) -> Vec<[f32; 2]> {
    points.into_iter().map(|point| point.0).collect()
}

pub(super) fn points<'de, D: Deserializer<'de>>(deserializer: D) -> Read<'de, Vec<[f32; 2]>, D> {
    Ok(Option::deserialize(deserializer)?.map(bare))
}

pub(super) fn rings<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Read<'de, Vec<Vec<[f32; 2]>>, D> {
    Ok(Option::<Vec<_>>::deserialize(deserializer)?
        .map(|rings| rings.into_iter().map(bare).collect()))
}

pub(super) fn too_deep() -> String {
    format!("unions are nested more than {} deep; list their parts in one union", limits::NESTING)
}

/// A union's parts, with a limit on nesting. Not every format has a limit of its own, and a derived
/// `Deserialize` cannot pass the depth along, so it is thread-local.
pub(super) fn shallow_parts<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Read<'de, Vec<T>, D> {
    thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });

    struct Restore(usize);

    impl Drop for Restore {
        fn drop(&mut self) {
            DEPTH.set(self.0);
        }
    }

    let outer = Restore(DEPTH.replace(DEPTH.get() + 1));
    if outer.0 >= limits::NESTING {
        return Err(Error::custom(too_deep()));
    }
    Option::deserialize(deserializer)
}
