//! Bytes to text.

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use hitmask_tables::{Encoding, decode};

fn decoded(bytes: &[u8], encoding: Option<&str>) -> Result<String, String> {
    let encoding = encoding.map(|label| label.parse().unwrap());
    decode(bytes, encoding, &mut Vec::new())
        .map(String::from)
        .map_err(|problem| problem.to_string())
}

fn table(name: &str) -> String {
    format!("skill,radius\r\n{name},5\r\n")
}

#[test]
fn unicode_is_read_with_or_without_a_mark() {
    let text = table("一刀 Café");
    for mark in ["", "\u{FEFF}", "\u{FEFF}\u{FEFF}"] {
        let marked = format!("{mark}{text}");
        let little: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<_> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [marked.as_bytes(), &little, &big] {
            for option in [None, Some("gbk"), Some("windows-1252"), Some("utf-16")] {
                assert_eq!(decoded(bytes, option).as_ref(), Ok(&text));
            }
        }
    }
}

#[test]
fn western_and_chinese_names_are_told_apart() {
    let western = [
        "Café",
        "Cafés",
        "Größe",
        "Épée",
        "Poção",
        "Jää",
        "¡Olé!",
        "l’été",
        "90°",
        "«Éclair»",
        "5\u{A0}€",
    ];
    let chinese =
        ["火球术", "伤", "旋风斩", "Boss火", "冰霜新星（大）", "魑魅之火焰风暴", "AOE伤害"];
    for (encoding, names) in [(WINDOWS_1252, &western[..]), (GBK, &chinese[..])] {
        for text in names.iter().map(|name| table(name)) {
            assert_eq!(decoded(&encoding.encode(&text).0, None), Ok(text.clone()));
            assert_eq!(decoded(text.as_bytes(), None), Ok(text));
        }
    }
}

#[test]
fn doubt_is_refused_and_the_option_settles_it() {
    for (encoding, name) in [
        (WINDOWS_1252, "AÇÃO"),
        (GBK, "圣水"),
        (GBK, "斩"),
        (WINDOWS_1251, "огненный шар"),
        (SHIFT_JIS, "ファイア"),
    ] {
        let text = table(name);
        let bytes = encoding.encode(&text).0;
        let message = decoded(&bytes, None).unwrap_err();
        assert!(message.starts_with("line 2: ") && message.contains("--encoding"), "{message}");
        assert_eq!(decoded(&bytes, Some(encoding.name())), Ok(text.clone()));
    }
}

#[test]
fn other_scripts_in_utf8_raise_no_doubt() {
    for text in ["α", "меч", "да", "שלום", "سيف", "și", "×"].map(table) {
        assert_eq!(decoded(text.as_bytes(), None), Ok(text));
    }
}

#[test]
fn invalid_bytes_are_never_replaced() {
    let cases: [(&[u8], _); 5] = [
        (b"\xEF\xBB\xBFa\rb\xFF", None),
        (b"Caf\xC3\xA9\nCaf\xE9\n", None),
        (b"a\r\nCaf\xE9\n", Some("utf-8")),
        (b"a\nCaf\xE9\n", Some("gbk")),
        (b"\xFF\xFEa\0\n\0\x00\xD8", None),
    ];
    for (bytes, option) in cases {
        assert!(decoded(bytes, option).unwrap_err().starts_with("line 2: "), "{bytes:?}");
    }
}

#[test]
fn other_files_are_not_taken_for_text() {
    assert!(decoded(b"PK\x03\x04\0\0", None).unwrap_err().contains("CSV"));
    assert!(decoded(b"\xFF\xFE\0\0a\0\0\0", None).is_err());
    assert!(decoded(b"id,x,y\n1,2,3\n\0", None).is_err());
    assert!("klingon".parse::<Encoding>().is_err());
}
