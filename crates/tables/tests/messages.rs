//! What the user is told.

use hitmask_tables::{
    Dialect, LoadError, Mistake, PLACEHOLDER_ZERO, Schema, Table, nearest, printable,
};
use std::sync::LazyLock;

static PLAIN: LazyLock<Dialect> = LazyLock::new(Dialect::default);

#[test]
fn many_mistakes_are_reported_at_once_and_capped() {
    let text = format!("x\n{}", "-1\n".repeat(25));
    let table = Table::open(&text, &Schema::new().numbers(&["x"]), &PLAIN).unwrap();
    let mistakes =
        table.read(|row| Err(row.mistake(table.column("x"), "is negative"))).unwrap_err();
    let message = mistakes.to_string();
    assert!(message.starts_with("line 2, column `x`: `-1` is negative\nline 3"));
    assert!(message.ends_with("line 21, column `x`: `-1` is negative\nand 5 more"));

    let mut all = LoadError::from(Mistake::new("first"));
    all.append(mistakes, Some);
    assert!(all.mistakes().len() == 20 && all.to_string().ends_with("and 6 more"));
}

#[test]
fn only_the_command_is_told_of_the_flag_for_formulas() {
    let text = format!("x\n\"{PLACEHOLDER_ZERO}\"");
    for is_for_library in [false, true] {
        let dialect = Dialect { is_for_library, ..Dialect::default() };
        let table = Table::open(&text, &Schema::new().numbers(&["x"]), &dialect).unwrap();
        let mistakes = table.read(|row| row.get::<f32>(table.column("x")).map(drop)).unwrap_err();
        assert_eq!(mistakes.to_string().contains("--trust-formulas"), !is_for_library);
    }
}

#[test]
fn users_text_is_safe_for_a_terminal() {
    assert_eq!(printable("火\u{1B}[2J\n\u{202E}"), r"火\u{1b}[2J\n\u{202e}");
    assert_eq!(printable(&"é".repeat(61)), "é".repeat(60) + "…");
    assert_eq!(Mistake::new("a\rb").with_remedy("c\td").to_string(), r"a\rb; c\td");
}

#[test]
fn the_nearest_word_is_suggested() {
    let words = ["x", "max_targets", "max_per_test", "angle_deg", "enemy", "火球术"];
    for (word, expected) in [
        ("max_target", Some("max_targets")),
        ("angle", Some("angle_deg")),
        ("ENEMY", Some("enemy")),
        ("火球", Some("火球术")),
        ("w", None),
        ("", None),
        ("friend", None),
    ] {
        assert_eq!(nearest(word, words), expected, "{word}");
    }
}
