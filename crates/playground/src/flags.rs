//! The flags of `hitmask run` that a scene holds. A further flag needs only an entry in [`FLAGS`]:
//! the page makes its field from that, and links and saved commands carry it.

use anyhow::{Context, Result, anyhow, ensure};
use hitmask::limits;
use hitmask_replay::input::{FileKind, Plane, ReadOptions, ZeroGroup, parse_rename};
use hitmask_replay::play::Settings;
use hitmask_replay::time::{self, Millis};
use hitmask_tables::printable;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::Duration;

/// What the flags mean.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub read: ReadOptions,
    pub replay: Settings,
}

/// The values of each flag that is given, by its name without the dashes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flags(BTreeMap<String, Vec<String>>);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Flag {
    name: &'static str,
    /// The values that it takes, or none if it takes any text.
    choices: &'static [&'static str],
    /// The default, or else the form of a value.
    hint: &'static str,
    repeats: bool,
    /// The kind of file without which the flag has no use.
    #[serde(skip)]
    needs: Option<FileKind>,
    #[serde(skip)]
    parse: fn(&mut Options, &str) -> Result<()>,
    /// The inverse of `parse`. It gives no value for a default.
    #[serde(skip)]
    print: fn(&Options) -> Vec<String>,
}

const PLAIN: Flag = Flag {
    name: "",
    choices: &[],
    hint: "",
    repeats: false,
    needs: None,
    parse: |_, _| Ok(()),
    print: |_| Vec::new(),
};

pub const FLAGS: &[Flag] = &[
    Flag {
        name: "plane",
        choices: &["xy", "xz"],
        parse: |it, text| set(&mut it.read.plane, if text == "xy" { Plane::Xy } else { Plane::Xz }),
        print: |it| listed(it.read.plane.map(|plane| format!("x{}", plane.second()))),
        ..PLAIN
    },
    Flag {
        name: "decimal",
        choices: &["point", "comma"],
        parse: |it, text| set(&mut it.read.dialect.decimal, text.parse()?),
        print: |it| listed(it.read.dialect.decimal.map(|mark| mark.name())),
        ..PLAIN
    },
    Flag {
        name: "zero-group",
        choices: &["none", "named"],
        parse: |it, text| {
            let zero = if text == "none" { ZeroGroup::None } else { ZeroGroup::Named };
            set(&mut it.read.zero_group, zero)
        },
        print: |it| {
            let name = |zero| if zero == ZeroGroup::None { "none" } else { "named" };
            listed(it.read.zero_group.map(name))
        },
        ..PLAIN
    },
    Flag {
        name: "skill-zero",
        choices: &["empty", "value"],
        parse: |it, text| set(&mut it.read.dialect.zero_is_empty, text == "empty"),
        print: |it| {
            let name = |is_empty| if is_empty { "empty" } else { "value" };
            listed(it.read.dialect.zero_is_empty.map(name))
        },
        ..PLAIN
    },
    Flag {
        name: "other-keys",
        choices: &["ignore"],
        parse: |it, _| {
            it.read.dialect.ignores_other_keys = true;
            Ok(())
        },
        print: |it| listed(it.read.dialect.ignores_other_keys.then_some("ignore")),
        ..PLAIN
    },
    Flag {
        name: "tick-ms",
        hint: "50",
        parse: |it, text| {
            let lengths = Duration::from_micros(1)..=limits::SPAN;
            let tick = millis(text).filter(|tick| lengths.contains(tick));
            it.replay.tick = tick.context("a tick lasts from 0.001 milliseconds to ten years")?;
            Ok(())
        },
        print: |it| {
            listed((it.replay.tick != Settings::default().tick).then_some(Millis(it.replay.tick)))
        },
        ..PLAIN
    },
    Flag {
        name: "seed",
        hint: "0",
        parse: |it, text| {
            it.replay.seed = text.parse().ok().context("the seed is a whole number below 2^64")?;
            Ok(())
        },
        print: |it| listed(Some(it.replay.seed).filter(|&seed| seed != 0)),
        ..PLAIN
    },
    Flag {
        name: "history-ms",
        parse: |it, text| {
            let history = millis(text).filter(|&history| history <= limits::HISTORY);
            let history = history.context("a history lasts from 0 milliseconds to an hour")?;
            set(&mut it.read.history, history)
        },
        print: |it| listed(it.read.history.map(Millis)),
        ..PLAIN
    },
    Flag {
        name: "tile-size",
        needs: Some(FileKind::Tiles),
        parse: |it, text| {
            let size = text.parse().ok().filter(|&size| size > 0.0 && size <= limits::SIZE);
            set(&mut it.read.tile_size, size.context("a tile's side is above 0, and at most 1e8")?)
        },
        print: |it| listed(it.read.tile_size),
        ..PLAIN
    },
    Flag {
        name: "tile-origin",
        hint: "0,0",
        needs: Some(FileKind::Tiles),
        parse: |it, text| {
            let number =
                |it: &str| it.trim().parse().ok().filter(|it: &f32| it.abs() <= limits::COORDINATE);
            let point = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
            let point = point.context("write two numbers within ±1e15, as in -0.5,-0.5")?;
            set(&mut it.read.tile_origin, point)
        },
        print: |it| listed(it.read.tile_origin.map(|[x, y]| format!("{x},{y}"))),
        ..PLAIN
    },
    Flag {
        name: "solid",
        hint: "1,3 or a layer",
        needs: Some(FileKind::Tiles),
        parse: |it, text| set(&mut it.read.solid, text.into()),
        print: |it| listed(&it.read.solid),
        ..PLAIN
    },
    Flag {
        name: "clearance",
        hint: "a step's height",
        needs: Some(FileKind::Mesh),
        parse: |it, text| {
            let clearance = text.parse().ok().filter(|it| (0.0..=limits::SIZE).contains(it));
            set(&mut it.read.clearance, clearance.context("a clearance is from 0 to 1e8")?)
        },
        print: |it| listed(it.read.clearance),
        ..PLAIN
    },
    Flag {
        name: "column",
        hint: "x=PosX",
        repeats: true,
        parse: |it, text| parse_rename(text).map(|rename| it.read.dialect.renames.push(rename)),
        print: |it| {
            let renames = it.read.dialect.renames.iter();
            listed(renames.map(|it| scoped(it.kind, &format!("{}={}", it.name, it.heading))))
        },
        ..PLAIN
    },
    Flag {
        name: "encoding",
        hint: "crowd:gbk",
        repeats: true,
        parse: |it, text| {
            let (kind, label) = FileKind::split_prefix(text);
            it.read.dialect.encodings.push((kind, label.parse()?));
            Ok(())
        },
        print: |it| {
            let encodings = it.read.dialect.encodings.iter();
            listed(encodings.map(|&(kind, encoding)| scoped(kind, &encoding.label())))
        },
        ..PLAIN
    },
    Flag {
        name: "comment",
        hint: "//",
        repeats: true,
        parse: |it, text| {
            match text.trim_start() {
                "" => return Err(anyhow!("an empty prefix would skip every row")),
                "none" => it.read.dialect.has_no_other_comments = true,
                prefix => it.read.dialect.comments.push(prefix.into()),
            }
            Ok(())
        },
        print: |it| {
            let none = it.read.dialect.has_no_other_comments.then_some("none");
            listed(it.read.dialect.comments.iter().map(String::as_str).chain(none))
        },
        ..PLAIN
    },
];

fn set<T>(option: &mut Option<T>, value: T) -> Result<()> {
    *option = Some(value);
    Ok(())
}

fn listed(values: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    values.into_iter().map(|value| value.to_string()).collect()
}

fn scoped(kind: Option<&str>, value: &str) -> String {
    kind.map_or_else(|| value.into(), |kind| format!("{kind}:{value}"))
}

fn millis(text: &str) -> Option<Duration> {
    text.parse().ok().and_then(time::from_millis)
}

impl Flags {
    pub fn of(options: &Options) -> Self {
        let values = FLAGS.iter().map(|flag| (flag.name.into(), (flag.print)(options)));
        Self(values.filter(|(_, values)| !values.is_empty()).collect())
    }

    pub fn options(&self) -> Result<Options> {
        let mut options = Options::default();
        for (name, values) in &self.0 {
            let flag = FLAGS.iter().find(|flag| flag.name == name);
            let flag =
                flag.with_context(|| format!("the page has no flag --{}", printable(name)))?;
            for value in values {
                let place = || format!("--{name} {}", printable(value));
                let is_choice = flag.choices.is_empty() || flag.choices.contains(&value.as_str());
                ensure!(is_choice, "{}: write {}", place(), flag.choices.join(" or "));
                (flag.parse)(&mut options, value).with_context(place)?;
            }
        }
        Ok(options)
    }

    /// Each flag with one value, as it is typed in a shell. Flags that need a kind of file are left
    /// out unless `has` that kind.
    pub(crate) fn words(&self, has: impl Fn(FileKind) -> bool) -> Vec<String> {
        let flags = FLAGS.iter().filter(|flag| flag.needs.is_none_or(&has));
        let words = flags.flat_map(|flag| {
            self.0.get(flag.name).into_iter().flatten().map(|value| shell_flag(flag.name, value))
        });
        words.collect()
    }
}

/// A flag and its value, as they are typed in a shell.
pub(crate) fn shell_flag(name: &str, value: &str) -> String {
    let gap = if value.starts_with('-') { '=' } else { ' ' };
    format!("--{name}{gap}{}", shlex::try_quote(value).unwrap_or(value.into()))
}
