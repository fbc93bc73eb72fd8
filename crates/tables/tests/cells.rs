//! The values of cells.

use hitmask_tables::{Column, Decimal, Dialect, Id, Mistake, Names, Row, Schema, Table};

const SCHEMA: Schema = Schema::new().numbers(&["x"]).texts(&["id"]);

/// Reads one column of a table with the header `x;id;hp`, whose rows `rows` joins with `/`.
fn read<T>(
    rows: &str,
    name: &'static str,
    decimal: Option<Decimal>,
    get: impl Fn(&Row, Column) -> Result<T, Mistake>,
) -> Result<Vec<T>, String> {
    let text = format!("x;id;hp\n{}", rows.replace('/', "\n"));
    let dialect = Dialect { decimal, ..Dialect::default() };
    let table = Table::open(&text, &SCHEMA, &dialect).unwrap();
    let mut values = Vec::new();
    let outcome = table.read(|row| get(row, table.column(name)).map(|value| values.push(value)));
    outcome.map(|()| values).map_err(|mistakes| mistakes.to_string())
}

fn floats(rows: &str, decimal: Option<Decimal>) -> Result<Vec<f32>, String> {
    read(rows, "x", decimal, |row, x| row.require(x))
}

#[test]
fn numbers_are_read_in_every_usual_form() {
    let values = floats("+5/-.5/5./1E+3/2.5e-1/−2/1 234.5/1'000", None);
    assert_eq!(values, Ok(vec![5.0, -0.5, 5.0, 1000.0, 0.25, -2.0, 1234.5, 1000.0]));
    for text in [
        "NaN",
        "inf",
        "-Infinity",
        "1e39",
        "n.a.",
        "5m",
        "-",
        ".",
        "1e",
        "1 2",
        "1.2.3",
        "1,23,4",
        "--1",
    ] {
        assert!(floats(text, None).unwrap_err().contains(text), "{text}");
    }
    assert_eq!(read("1e39", "x", None, |row, x| row.require::<f64>(x)), Ok(vec![1e39]));
}

#[test]
fn floats_are_rounded_once() {
    let mut texts =
        vec!["16777217".to_owned(), "1.00000005960464477539062501".to_owned(), "-0".to_owned()];
    for bits in (0x3A00_0000..0x4E00_0000_u32).step_by(100_003) {
        let halfway = f64::from(f32::from_bits(bits)).midpoint(f32::from_bits(bits + 1).into());
        let long = format!("{halfway:.20}");
        texts.extend([8, 15, 20].map(|length| long[..length].to_owned()));
    }
    let expected: Vec<_> =
        texts.iter().map(|text| text.parse::<f32>().unwrap().to_bits()).collect();
    for rows in [texts.join("/"), texts.join("/").replace('.', ",")] {
        assert!(
            floats(&rows, None).unwrap().into_iter().map(f32::to_bits).eq(expected.iter().copied())
        );
    }
}

#[test]
fn the_file_settles_the_decimal_mark_wherever_the_proof_stands() {
    for (rows, values) in [
        ("1.234/2.5", [1.234, 2.5]),
        ("1,234/0,5", [1.234, 0.5]),
        ("0,125/1,234", [0.125, 1.234]),
        ("1,234/1,000.5", [1234.0, 1000.5]),
        ("1.234/1.000,5", [1234.0, 1000.5]),
        ("1,234/1,000,000", [1234.0, 1e6]),
        ("1.234/1.000.000", [1234.0, 1e6]),
    ] {
        assert_eq!(floats(rows, None), Ok(values.to_vec()), "{rows}");
    }
}

#[test]
fn doubtful_numbers_need_the_option() {
    for rows in [
        "1,234",
        "1.234/2",
        "1,234/0.5",
        "1.234/0,5",
        "0,5/1.234",
        "1.234;;0,5",
        "1,234;;0,5",
        "1.234/1,234",
    ] {
        assert!(floats(rows, None).unwrap_err().contains("--decimal"), "{rows}");
    }
    assert_eq!(floats("1,234/1.234", Some(Decimal::Point)), Ok(vec![1234.0, 1.234]));
    assert_eq!(floats("1,234/1.234", Some(Decimal::Comma)), Ok(vec![1.234, 1234.0]));
}

#[test]
fn mixed_marks_are_refused() {
    assert!(floats("1.5/2,5", None).unwrap_err().contains("`1.5` on line 2"));
    assert!(floats("1,5/2.5", None).unwrap_err().contains("`1,5` on line 2"));
    assert!(floats("1.5", Some(Decimal::Comma)).unwrap_err().contains("commas were asked for"));
}

#[test]
fn whole_numbers_are_exact() {
    let wholes = |rows| read(rows, "x", None, |row, x| row.require::<u64>(x));
    let values = wholes("5/5.0/1.5e3/50e-1/0e99/18446744073709551615.00");
    assert_eq!(values, Ok(vec![5, 5, 1500, 5, 0, u64::MAX]));
    for text in
        ["5.5", "-1", "5.00000000000000000001", "18446744073709551616", "1e99999999999", "1,000"]
    {
        assert!(wholes(text).is_err(), "{text}");
    }
    assert!(read("4294967296", "x", None, |row, x| row.require::<u32>(x)).is_err());
}

#[test]
fn booleans_names_and_empty_cells() {
    let booleans = |rows| read(rows, "id", None, |row, id| row.get::<bool>(id));
    assert_eq!(booleans(";TRUE/;Yes/;1/;1.0/;WAHR"), Ok(vec![Some(true); 5]));
    assert_eq!(booleans(";false/;NO/;0"), Ok(vec![Some(false); 3]));
    assert_eq!(booleans("1; /1"), Ok(vec![None; 2]));
    assert!(booleans(";2").is_err());

    let names = |rows| {
        read(rows, "id", None, |row, id| {
            Ok(row.require::<Names>(id)?.collect::<Vec<_>>().join("+"))
        })
    };
    assert_eq!(names(";a | 敌人||big orc|"), Ok(vec!["a+敌人+big orc".to_owned()]));
    assert!(names(";a, b").unwrap_err().contains("join names with `|`"));
}

#[test]
fn ids_keep_every_digit() {
    let check = |text: &str, expected: Id| {
        read(&format!(";{text}"), "id", None, |row, id| Ok(row.require::<Id>(id)? == expected))
    };
    for (text, number) in [
        ("0", 0),
        ("0.0", 0),
        ("5.0", 5),
        ("5,0", 5),
        ("18446744073709551615", u64::MAX),
        ("9007199254740993.0", (1 << 53) + 1),
    ] {
        assert_eq!(check(text, Id::Number(number)), Ok(vec![true]), "{text}");
    }
    for text in ["007", "orc-1", "-5", "1.5", "1.", "12e3", "1.100.200", "18446744073709551616"] {
        assert_eq!(check(text, Id::Text(text)), Ok(vec![true]), "{text}");
    }
    for text in ["1.23E+17", "1,23E+17", "1E+17", "1.2e17", "1,234"] {
        assert!(check(text, Id::Number(0)).is_err(), "{text}");
    }
    assert_eq!(Id::Text("007").as_number(), Some(7));
}
