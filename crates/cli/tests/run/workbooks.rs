//! Sheets of `.xlsx` and `.ods` workbooks. Those that a spreadsheet saved are among the frozen.

use crate::support::{Run, assert_has, hitmask, text};
use std::io::{Cursor, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in parts {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(contents.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A hidden sheet, and then `Spawns` with these rows. Style 1 is a date's.
fn xlsx(rows: &str, strings: &str) -> Vec<u8> {
    xlsx_with(rows, strings, "")
}

fn xlsx_with(rows: &str, strings: &str, settings: &str) -> Vec<u8> {
    const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link =
        |id, kind, to| format!("<Relationship Id='{id}' Type='{KINDS}/{kind}' Target='{to}'/>");
    let links = |links: &[String]| format!("<Relationships>{}</Relationships>", links.concat());
    let sheets = "<sheet name='Lists' state='hidden' r:id='a'/><sheet name='Spawns' r:id='b'/>";
    archive(&[
        ("_rels/.rels", &links(&[link("a", "officeDocument", "xl/workbook.xml")])),
        (
            "xl/_rels/workbook.xml.rels",
            &links(&[
                link("a", "worksheet", "worksheets/a.xml"),
                link("b", "worksheet", "worksheets/b.xml"),
            ]),
        ),
        (
            "xl/workbook.xml",
            &format!("<workbook xmlns:r='{KINDS}'><sheets>{sheets}</sheets>{settings}</workbook>"),
        ),
        (
            "xl/styles.xml",
            "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs></styleSheet>",
        ),
        ("xl/sharedStrings.xml", &format!("<sst>{strings}</sst>")),
        ("xl/worksheets/a.xml", "<worksheet><sheetData/></worksheet>"),
        ("xl/worksheets/b.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

/// A cell is a number, text, or markup.
fn row(cells: &[&str]) -> String {
    let cell = |cell: &&str| match cell.parse::<f64>() {
        Ok(_) => format!("<c><v>{cell}</v></c>"),
        Err(_) if cell.starts_with('<') => cell.to_string(),
        Err(_) => format!("<c t='inlineStr'><is><t>{cell}</t></is></c>"),
    };
    format!("<row>{}</row>", cells.iter().map(cell).collect::<String>())
}

fn crowd(rows: &[&[&str]]) -> Run {
    let rows: String = rows.iter().map(|cells| row(cells)).collect();
    Run::new().file("crowd.xlsx", xlsx(&(row(&["id", "x", "y", "radius"]) + &rows), ""))
}

fn ods(rows: &str) -> Run {
    let content = format!(
        "<office:spreadsheet><table:table table:name='Spawns'>{rows}</table:table></office:spreadsheet>"
    );
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ];
    Run::new().file("crowd.ods", archive(&parts))
}

fn ods_row(rows: u32, columns: u32, cell: &str) -> String {
    format!(
        "<table:table-row table:number-rows-repeated='{rows}'><table:table-cell \
         table:number-columns-repeated='{columns}' {cell}</table:table-cell></table:table-row>"
    )
}

#[test]
fn numbers_and_names_owe_nothing_to_the_flags_for_text() {
    let mut run = crowd(&[&["圣水", "1.234", "0"]]);
    for flags in ["", "--decimal comma", "--decimal point", "--encoding gbk"] {
        run = run.flags(flags);
        assert_eq!(run.rows(), [["1", "圣水", "0", "hit", &f64::from(1.234_f32).to_string()]]);
        assert_eq!(run.warnings(), "");
    }
}

#[test]
fn a_mistake_names_the_sheet_and_the_row() {
    let run =
        crowd(&[&["a", "1", "0", "", "two\nlines, \"quoted\"", "7"], &[], &["b", "far", "0"]]);
    run.is_refused(&["crowd.xlsx#Spawns: line 4, column `x`: `far`"]);
    assert_eq!(crowd(&[&["a", "1", "0", "", "a remark", "7"]]).ids(), "a");
}

#[test]
fn what_a_spreadsheet_has_mangled_is_refused() {
    for (cells, cause) in [
        (["123456789012345678", "1", "0", "1"], "spreadsheet rounded"),
        (["a", "1", "0", "<c s='1'><v>45413</v></c>"], "`2024-05-01 00:00:00`"),
        (["a", "1", "0", "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>"], "`#DIV/0!`"),
        (["a", "1", "0", "<c><f>B2*2</f><v></v></c>"], "never calculated"),
    ] {
        crowd(&[&cells]).is_refused(&["line 2", cause]);
    }
}

#[test]
fn a_zero_that_a_script_saved_for_a_formula_is_refused() {
    let book = |x: &str, settings| {
        let rows = row(&["x", "y", "remark"]) + &row(&[x, "0", "<c><f>1+1</f><v>0</v></c>"]);
        Run::new().file("crowd.xlsx", xlsx_with(&rows, "", settings))
    };
    let (zero, by_script) = ("<c><f>50+50</f><v>0</v></c>", "<calcPr fullCalcOnLoad='1'/>");
    book(zero, by_script).is_refused(&["line 2, column `x`", "recalculate", "--trust-formulas"]);
    assert_eq!(book(zero, by_script).flags("--trust-formulas").ids(), "1");
    assert_eq!(book(zero, "<calcPr calcId='1'/>").ids(), "1");
    assert_eq!(book("<c><f>1+2</f><v>3</v></c>", by_script).rows()[0][4], "3");
}

#[test]
fn a_result_is_read_as_the_spreadsheet_shows_it() {
    let seven = "<c><f>0.07*100</f><v>7.000000000000001</v></c>";
    assert_eq!(crowd(&[&[seven, "1", "0"]]).ids(), "7");
    let rows =
        row(&["skill", "shape", "radius", "max_targets"]) + &row(&["s", "circle", "5", seven]);
    let run = Run::new().file("skills.xlsx", xlsx(&rows, ""));
    assert_eq!(run.crowd(format!("x,y{}", "\n1,1".repeat(9))).rows().len(), 7);
}

#[test]
fn a_sheet_that_is_not_there_gets_those_that_are() {
    let run = crowd(&[]);
    let refusal = |crowd: &str| {
        let files = ["run", "--skills", "skills.toml", "--casts", "casts.csv", "--crowd", crowd];
        let output = hitmask().current_dir(&run.folder).args(files).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        text(&output.stderr)
    };
    assert_has(&refusal("crowd.xlsx#Mobs"), &["crowd.xlsx", "`Mobs`", "`Lists`, `Spawns`"]);
    assert_has(&refusal("crowd.xlsx#lists"), &["crowd.xlsx#Lists", "empty"]);
}

#[test]
fn the_contents_say_what_a_file_is() {
    assert_eq!(Run::new().file("crowd.xlsx", "x,y\n1,1").ids(), "1");
    Run::new().crowd(archive(&[("notes.txt", "")])).is_refused(&["crowd.csv", "not an .xlsx"]);
    Run::new().crowd(&xlsx("", "")[..200]).is_refused(&["crowd.csv", "cannot be read"]);
}

#[test]
fn a_cell_in_the_far_corner_costs_nothing() {
    let far = "<row r='1048576'><c r='XFD1048576'><v>1</v></c></row>";
    let book = xlsx(&(row(&["x", "y"]) + far), "");
    Run::new().file("crowd.xlsx", book).is_refused(&["line 1048576", "missing"]);
}

#[test]
fn a_workbook_that_unpacks_to_too_much_is_refused() {
    Run::new().file("crowd.xlsx", xlsx(&" ".repeat(257 << 20), "")).is_refused(&["256 MiB"]);
    let long = format!("<si><t>{}</t></si>", "a".repeat(1 << 20));
    let book = xlsx(&row(&["<c t='s'><v>0</v></c>"]).repeat(10_000), &long);
    Run::new().file("skills.xlsx", book).is_refused(&["skills.xlsx", "16 MiB"]);

    let (empty, number) = (">", "office:value='1'>");
    let spaces = "office:value-type='string'><text:s text:c='30000'/>";
    for rows in [
        ods_row(1_000_000, 16_000, number),
        ods_row(1, 16_000, number) + &ods_row(1_000_000, 1, empty) + &ods_row(1, 1, number),
        ods_row(1_000_000, 1, spaces),
    ] {
        ods(&rows).is_refused(&["crowd.ods", "limit"]);
    }
    // Spreadsheets end every sheet so.
    ods(&ods_row(1_048_576, 16_384, empty)).is_refused(&["crowd.ods#Spawns", "empty"]);
}

#[test]
fn the_empty_rows_and_cells_of_a_sheet_of_tiles_keep_their_place() {
    let sheet = xlsx(
        r#"<row r="3"><c r="B3"><v>1</v></c></row><row r="4"><c r="A4"><v>0</v></c></row>"#,
        "",
    );
    let run = Run::new().crowd("id,x,y\n1,3,2.5\n2,3,0.5").casts("skill,x,y\ns,0,2.5");
    assert_eq!(run.file("tiles.xlsx", sheet).flags("--tile-size 1").ids(), "2");
}
