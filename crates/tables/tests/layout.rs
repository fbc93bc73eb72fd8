//! Headers, delimiters, rows and line numbers.

use hitmask_tables::{Dialect, Id, LoadError, Names, Schema, Table, decode};
use std::sync::LazyLock;

static PLAIN: LazyLock<Dialect> = LazyLock::new(Dialect::default);

const SCHEMA: Schema = Schema::new()
    .numbers(&["x", "y", "radius", "time_ms", "facing_deg"])
    .texts(&["id", "layers", "skill", "cast", "caster", "gone", "points"]);

/// The line, `x` and `y` of every row.
fn rows(text: &str) -> Result<Vec<(usize, f32, f32)>, LoadError> {
    let table = Table::open(text, &SCHEMA, &PLAIN)?;
    let (x, y) = (table.require("x")?, table.require("y")?);
    let mut rows = Vec::new();
    table.read(|row| {
        rows.push((row.line(), row.require(x)?, row.require(y)?));
        assert_eq!(row.number(), rows.len());
        Ok(())
    })?;
    Ok(rows)
}

fn refusal(text: &str) -> String {
    rows(text).unwrap_err().to_string()
}

#[test]
fn every_layout_gives_the_same_row() {
    for (text, line) in [
        ("x,y\n1.5,2", 2),
        ("X;Y\r\n1,5;2\r\n", 2),
        ("x\ty\r1.5\t2\r", 2),
        ("sep=|\nx|y\n1.5|2\n", 3),
        ("\"sep=;\"\r\nx;y\r\n1,5;2", 3),
        (" x , \"y\" \n\u{A0}1.5, \"2\"\n", 2),
        ("\"x\",\"y\"\n\"1,5\",\"2\"\n", 2),
        ("Spawns, north, v2;;\n;;\n;x;y;;\n;;\n;1,5;2;;check this\n;;\n", 5),
        ("Skill\n\nx,y\n1.5,2\n", 4),
        ("Cast,,Radius\nx,y,radius\n1.5,2\n", 3),
        (",x,y,name,name\n0,1.5,2,5\" nail,,,\n", 2),
        ("# x,y\n1.5,2\n", 2),
        ("points;x;y\n[[0,0],[1,2],[3,4]];1.5;2\n", 2),
    ] {
        assert_eq!(rows(text), Ok(vec![(line, 1.5, 2.0)]), "{text:?}");
    }
}

#[test]
fn a_header_alone_is_a_table_but_nothing_is_not() {
    assert_eq!(rows("x,y"), Ok(vec![]));
    assert!(refusal(" \n").contains("empty"));
    assert!(refusal("\n1,2\n3,4\n").starts_with("line 2: `1,2` names no known column"));
    assert!(refusal("x,z\n").starts_with("line 1: the header has no column `y`; add it"));
}

#[test]
fn lines_are_physical() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "\nname,x,y\n\na,1,2\n\"b\n\nc\",3,4\n,,\nd,5,6\n".replace('\n', end);
        assert_eq!(rows(&text), Ok(vec![(4, 1.0, 2.0), (5, 3.0, 4.0), (9, 5.0, 6.0)]));
        assert!(refusal(&text.replace('6', "six")).starts_with("line 9, column `y`: `six`"));
        let only_rows = text.replace("d,5,6", "").replace('3', "?");
        assert!(refusal(&only_rows).starts_with("line 7, column `x`"));
    }
}

#[test]
fn rows_that_would_be_lost_or_shifted_are_refused() {
    for (text, start) in [
        ("x,y\n1,5,2\n", "line 2: `2` is in cell 3"),
        ("x,y,\n1,5,2\n", "line 2: `2` is in cell 3"),
        ("x,y,name\n1,2,\"orc\n3,4,elf\n", "line 2: `\"orc` opens a quote"),
        ("x,y,name\n1,2,\"orc\n3,4,\"elf\"\n", "line 2: `\"orc` opens a quote"),
        ("x,y,\"name\n1,2,orc\n", "line 1: `\"name` opens a quote"),
        ("x,y\n1,\"2\"3\n", "line 2: `\"2\"3` opens a quote"),
        ("name,x,y\n \"a,1\",2\n", "line 2: `\"a,1\",2` is quoted after a space"),
        ("1,2\nx,y\n3,4\n", "line 1: this looks like a row"),
        ("id,x,y\na,1,2\nTotal,1,2\n,,\n", "line 3: `Total` looks like"),
        ("x,y,X\n", "line 1: `X` repeats the column `x`"),
        ("x,y\n1\n", "line 2, column `y`: a value is missing"),
    ] {
        assert!(refusal(text).starts_with(start), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn quoted_cells_come_out_whole() {
    let long = "火, ".repeat(500) + "\"end\"";
    let text = format!("x,skill,y\r\n1,\"{}\",\"2\"", long.replace('"', "\"\""));
    let table = Table::open(&text, &SCHEMA, &PLAIN).unwrap();
    table
        .read(|row| row.require::<&str>(table.column("skill")).map(|skill| assert_eq!(skill, long)))
        .unwrap();
    assert_eq!(rows(&text), Ok(vec![(2, 1.0, 2.0)]));
}

#[test]
fn an_endless_header_is_refused() {
    assert!(refusal(&"x,".repeat(20_000)).contains("16384 columns"));
}

#[test]
fn an_endless_row_is_read_unless_it_holds_something() {
    let commas = ",".repeat(100_000);
    assert_eq!(rows(&format!("x,y\n1,2{commas}\n3,4")), Ok(vec![(2, 1.0, 2.0), (3, 3.0, 4.0)]));
    assert!(refusal(&format!("x,y\n1,2{commas}stray{commas}")).starts_with("line 2: `stray`"));
}

#[test]
fn headings_match_however_they_are_spaced() {
    for heading in ["Time ms", "TIME-MS", "TimeMs", "Time (ms)", "\"Time\nms\""] {
        let text = format!("x,{heading}\n");
        assert!(Table::open(&text, &SCHEMA, &PLAIN).unwrap().column("time_ms").is_present());
    }
}

#[test]
fn a_near_miss_is_refused_while_the_known_column_is_absent() {
    for (heading, known) in [
        ("raduis", "radius"),
        ("Radius (metres)", "radius"),
        ("layer", "layers"),
        ("ids", "id"),
        ("time", "time_ms"),
        ("facing_rad", "facing_deg"),
        ("goen", "gone"),
    ] {
        assert!(refusal(&format!("x,y,{heading}")).contains(&format!("did you mean `{known}`")));
        assert_eq!(rows(&format!("x,y,{heading},{known}")), Ok(vec![]));
        assert_eq!(rows(&format!("x,y,note_{heading}")), Ok(vec![]));
    }
}

#[test]
fn ordinary_extra_columns_pass() {
    let extra = "npc_id,name,hp,w,uid,cost,last,team,zone,skill_id,players,master,kill,timer,done";
    let text = format!("x,y,{extra}");
    let table = Table::open(&text, &SCHEMA, &PLAIN).unwrap();
    assert!(table.ignored_columns().eq(extra.split(',')));
}

#[test]
fn a_strict_schema_refuses_all_that_it_does_not_read() {
    let open = |text| Table::open(text, &SCHEMA.deny_unknown(), &PLAIN);
    let mistakes = open("skill,radius,rdius,icon,note_why,\n").unwrap_err();
    let [misspelt, unknown] = mistakes.mistakes() else { panic!("{mistakes}") };
    assert!(misspelt.remedy().unwrap().contains("`radius`"));
    assert!(unknown.to_string().starts_with("line 1: `icon`"));
    assert!(open("skill,,radius\na,,5\n").unwrap().read(|_| Ok(())).is_ok());
    assert!(open("skill,,radius\na,5,\n").unwrap().read(|_| Ok(())).is_err());
}

#[test]
fn no_jumble_of_troublesome_pieces_panics() {
    let pieces = [
        "x", "id", "x,id\n", "x;id\r", ",", ";", "\t", "\"", "\r", "\n", " ", "1", "0", "234", ".",
        "e", "-", "|", "é", "\u{FEFF}", "sep=", "−",
    ];
    let mut pieces = pieces.map(str::as_bytes).to_vec();
    pieces.extend([&b"\xE9"[..], b"\xBB\xF0", b"\0"]);
    let mut state = 1_u64;
    let mut random = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize
    };
    for _ in 0..10_000 {
        let bytes: Vec<u8> =
            (0..random() % 16).flat_map(|_| pieces[random() % pieces.len()]).copied().collect();
        let Ok(text) = decode(&bytes, "crowd", &PLAIN) else {
            continue;
        };
        let Ok(table) = Table::open(&text, &SCHEMA, &PLAIN) else {
            continue;
        };
        let x = table.column("x");
        let _ = table.read(|row| {
            let _ = (row.get::<f32>(x), row.get::<u64>(x), row.get::<bool>(x), row.get::<Id>(x));
            row.get::<Names>(x).map(|names| names.unwrap_or_default().for_each(drop))
        });
    }
}

#[test]
fn cells_are_found_in_rows_of_every_length() {
    const SCHEMA: Schema = Schema::new().texts(&["a", "b", "c"]);
    let rows: Vec<_> =
        (1..200).map(|len| ["x".repeat(len), "é".repeat(len % 7 + 1), "z".into()]).collect();
    let write = |(index, [a, b, c]): (usize, &[String; 3])| match index % 3 {
        0 => format!("{a},{b},{c}\n"),
        1 => format!("{a},{b},{c}\r\n"),
        _ => format!("{a},\"{b}\",{c}\r"),
    };
    let text = format!("a,b,c\n{}", rows.iter().enumerate().map(write).collect::<String>());
    let (table, mut read) = (Table::open(&text, &SCHEMA, &PLAIN).unwrap(), Vec::new());
    let visit = table.read(|row| {
        assert_eq!(row.line(), row.number() + 1);
        read.push(
            ["a", "b", "c"].map(|name| row.require::<&str>(table.column(name)).unwrap().to_owned()),
        );
        Ok(())
    });
    assert_eq!((visit, read), (Ok(()), rows));
}
