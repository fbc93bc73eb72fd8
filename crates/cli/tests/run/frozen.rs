//! Files that worked once work for good.

use crate::support::{Run, hitmask, text};

const FROZEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen");

#[test]
fn the_frozen_samples_give_the_frozen_rows() {
    let expected = include_str!("../frozen/expected.csv");
    let texts =
        |skills| format!("--crowd crowd.csv --casts casts.csv --moves moves.csv --skills {skills}");
    let sheets = |book| {
        format!("--crowd {book} --casts {book}#Casts --moves {book}#Moves --skills {book}#Skills")
    };
    for files in
        [texts("skills.toml"), texts("skills.csv"), sheets("book.xlsx"), sheets("book.ods")]
    {
        assert_rows("", 0.0, &format!("{files} --plane xz --seed 7"), expected.lines());
    }
}

#[test]
fn the_frozen_walls_snapshot_and_recording_give_the_frozen_rows() {
    // A blast stands at a contact, so its distances are within the accuracy band too.
    const BAND: f64 = 1e-3;
    let flags = "--skills skills.toml --casts casts.csv --moves moves.csv --walls walls.csv \
                 --tiles tiles.csv --tile-size 2 --plane xy --seed 7 --history-ms 200";
    let expected = include_str!("../frozen/keep/expected.csv").lines();
    assert_rows("keep", BAND, &format!("--crowd crowd.csv {flags}"), expected.clone());
    assert_rows("recorded", BAND, "--recording keep.recording", expected.clone());
    let is_early =
        |row: &&str| !row.starts_with("snipe") && time(row).is_some_and(|it| it <= 500.0);
    let later = expected.filter(|row| !is_early(row));
    assert_rows("keep", BAND, &format!("--resume at_500.snapshot {flags}"), later);
}

#[test]
fn the_casts_of_a_snapshot_go_on_under_todays_defaults() {
    let flags = "--resume at_500.snapshot --skills skills.toml --casts casts.csv --moves moves.csv --walls walls.csv";
    assert_rows("defaults", 0.0, flags, include_str!("../frozen/defaults/expected.csv").lines());
}

fn time(row: &str) -> Option<f64> {
    row.split(',').nth(2)?.parse().ok()
}

#[track_caller]
fn assert_rows<'a>(
    folder: &str,
    band: f64,
    flags: &str,
    expected: impl Iterator<Item = &'a str> + Clone,
) {
    let output = hitmask()
        .current_dir(format!("{FROZEN}/{folder}"))
        .args(["run", "--format", "csv"])
        .args(flags.split(' '))
        .output()
        .unwrap();
    assert_eq!((output.status.code(), &*text(&output.stderr)), (Some(0), ""));
    let rows = text(&output.stdout);
    assert_eq!(rows.lines().count(), expected.clone().count(), "{rows}");
    for (row, expected) in rows.lines().zip(expected) {
        let times = time(row).zip(time(expected));
        let [mut row, mut expected] =
            [row, expected].map(|r| r.split(',').take(5).collect::<Vec<_>>());
        // The times of contacts are only promised to within the accuracy band.
        if let Some((time, exact)) = times {
            assert!((time - exact).abs() < 0.02, "{row:?} is not {expected:?}");
            (row[2], expected[2]) = ("", "");
            let [distance, exact] = [row[4], expected[4]].map(|it| it.parse::<f64>().unwrap());
            if distance != exact && (distance - exact).abs() < band {
                row[4] = expected[4];
            }
        }
        assert_eq!(row, expected);
    }
}

/// Each crowd has a body with this id at 1234.5 from the cast.
#[test]
fn the_frozen_encodings_and_decimal_marks_give_the_frozen_ids() {
    for (file, flags, id) in [
        ("utf-8.csv", "", "Björn 火球 🐉"),
        ("utf-8-bom.csv", "", "Björn 火球 🐉"),
        ("utf-16le.csv", "", "Björn 火球 🐉"),
        ("utf-16be.csv", "", "Björn 火球 🐉"),
        ("utf-16le-no-bom.csv", "--encoding crowd:utf-16le", "Björn 火球 🐉"),
        ("windows-1252.csv", "--encoding windows-1252", "Björn l’Épée"),
        ("gbk.csv", "--encoding gbk", "哥布林战士"),
        ("cp932.csv", "--encoding cp932", "ゴブリン表①"),
        ("cp949.csv", "--encoding cp949", "고블린똠"),
        ("cp950.csv", "--encoding cp950", "哥布林許功"),
        ("cp1250.csv", "--encoding cp1250", "Łucznik Żółć"),
        ("cp1251.csv", "--encoding cp1251", "гоблин"),
        ("decimal-comma.csv", "", "orc"),
        ("decimal-comma-thousands.csv", "", "orc"),
        ("decimal-point-thousands.csv", "", "orc"),
    ] {
        let crowd = std::fs::read(format!("{FROZEN}/text/{file}")).unwrap();
        let run = Run::new().skill("shape = 'circle'; radius = 2000").crowd(crowd).flags(flags);
        assert_eq!(run.rows(), [["1", id, "0", "hit", "1234.5"]], "{file}");
    }
}
