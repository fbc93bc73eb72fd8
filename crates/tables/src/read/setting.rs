//! How a remedy names a setting: as a flag of the command, or as a method of the library.

use crate::{Decimal, Dialect, printable};

/// Something that the user can set in a [`Dialect`].
#[derive(Clone, Copy, Debug)]
pub enum Setting<'a> {
    /// A kind of file, and its encoding.
    Encoding(&'a str, &'a str),
    /// This decimal mark.
    Decimal(Decimal),
    /// A name, and the heading that stands for it. An empty heading leaves the column unread.
    Column(&'a str, &'a str),
    /// This prefix of comments.
    Comment(&'a str),
    /// [`Dialect::has_no_other_comments`].
    NoOtherComments,
    /// [`Dialect::ignores_other_keys`].
    IgnoreOtherKeys,
    /// [`Dialect::zero_is_empty`].
    ZeroIsEmpty(bool),
}

impl Dialect {
    /// What to do to get a setting, as in "pass --decimal comma".
    pub fn advise(&self, setting: Setting) -> String {
        if self.is_for_library {
            format!("call SkillFile::{}", setting.method())
        } else {
            format!("pass {}", setting.flag())
        }
    }
}

impl Setting<'_> {
    fn flag(self) -> String {
        match self {
            Self::Encoding(kind, name) => format!("--encoding {kind}:{name}"),
            Self::Decimal(mark) => format!("--decimal {}", mark.name()),
            Self::Column(name, heading) => column_flag(name, heading),
            Self::Comment(prefix) => format!("--comment '{prefix}'"),
            Self::NoOtherComments => "--comment none".into(),
            Self::IgnoreOtherKeys => "--other-keys ignore".into(),
            Self::ZeroIsEmpty(true) => "--skill-zero empty".into(),
            Self::ZeroIsEmpty(false) => "--skill-zero value".into(),
        }
    }

    fn method(self) -> String {
        match self {
            Self::Encoding(_, name) => format!("encoding({name:?})"),
            Self::Decimal(mark) => format!("decimal_comma({})", mark == Decimal::Comma),
            Self::Column(name, heading) => {
                format!("columns(&[({:?}, {:?})])", printable(name), printable(heading))
            }
            Self::Comment(prefix) => format!("comments(&[{prefix:?}])"),
            Self::NoOtherComments => "no_other_comments()".into(),
            Self::IgnoreOtherKeys => "ignore_other_keys()".into(),
            Self::ZeroIsEmpty(is_empty) => format!("zero_is_empty({is_empty})"),
        }
    }
}

/// The flag that reads `heading` as `name`, as it is typed in a shell.
pub fn column_flag(name: &str, heading: &str) -> String {
    let value = format!("{}={}", printable(name), printable(heading));
    if value.chars().all(|c| c.is_alphanumeric() || "_=:".contains(c)) {
        return format!("--column {value}");
    }
    format!("--column '{}'", value.replace('\'', r"'\''"))
}
