//! Text encodings and their names.

use std::str::FromStr;

use crate::Mistake;

/// A text encoding, parsed from a label such as `utf-8`, `utf-16le`, `windows-1252`, `gbk` or
/// `cp949`: the value of `--encoding`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl Encoding {
    /// A label that parses as this encoding.
    pub fn label(self) -> String {
        self.0.name().to_lowercase()
    }
}

impl FromStr for Encoding {
    type Err = Mistake;

    fn from_str(label: &str) -> Result<Self, Mistake> {
        let standard = match label.to_ascii_lowercase().as_str() {
            "cp874" => "windows-874",
            "cp932" | "windows-932" => "shift_jis",
            "cp936" | "windows-936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" | "windows-950" => "big5",
            "latin-1" => "latin1",
            "utf16" | "utf-16-le" => "utf-16le",
            "utf-16-be" => "utf-16be",
            _ => label,
        };
        encoding_rs::Encoding::for_label_no_replacement(standard.as_bytes()).map(Self).ok_or_else(
            || {
                Mistake::new("is not a supported encoding").with_value(label).with_remedy(
                    "use a name such as utf-8, utf-16le, utf-16be, windows-1252, gbk or cp949",
                )
            },
        )
    }
}
