//! Bytes to text.

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use hitmask_tables::{Dialect, Encoding, decode, decode_toml};

fn dialect(kind: Option<&'static str>, encoding: Option<&str>) -> Dialect {
    let encodings = Vec::from_iter(encoding.map(|label| (kind, label.parse().unwrap())));
    Dialect { encodings, ..Dialect::default() }
}

fn decoded(bytes: &[u8], encoding: Option<&str>) -> Result<String, String> {
    let text = decode(bytes, "crowd", &dialect(Some("crowd"), encoding));
    text.map(String::from).map_err(|mistake| mistake.to_string())
}

fn table(name: &str) -> String {
    format!("skill,radius\r\n{name},5\r\n")
}

#[test]
fn a_byte_order_mark_beats_any_setting() {
    let text = table("一刀 Café");
    for mark in ["\u{FEFF}", "\u{FEFF}\u{FEFF}"] {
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
fn the_encoding_of_all_tables_garbles_no_utf8() {
    let (shared, text) = (dialect(None, Some("gbk")), table("圣水"));
    assert_eq!(decode(&GBK.encode(&table("火球术")).0, "crowd", &shared).unwrap(), table("火球术"));
    assert_eq!(decode(b"x,y", "crowd", &shared).unwrap(), "x,y");
    assert_eq!(decode(format!("\u{FEFF}{text}").as_bytes(), "crowd", &shared).unwrap(), text);
    assert_eq!(decode_toml(text.as_bytes(), "skills", &shared).unwrap(), text);
    // These two characters of GBK are also valid as UTF-8.
    let in_gbk = GBK.encode(&text).0;
    for bytes in [text.as_bytes(), &in_gbk] {
        let message = decode(bytes, "crowd", &shared).unwrap_err().to_string();
        assert!(message.contains("crowd:utf-8") && message.contains("crowd:gbk"), "{message}");
    }
    assert_eq!(decoded(&in_gbk, Some("gbk")), Ok(text));
}

#[test]
fn other_encodings_are_refused_and_the_option_settles_it() {
    for (encoding, name) in [
        (WINDOWS_1252, "AÇÃO"),
        (WINDOWS_1252, "Café"),
        (GBK, "火球术"),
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
