//! A sheet of an `.xlsx` or `.ods` workbook as text, which is then read like any other table.

mod size;
mod text;

use anyhow::{Context, Result, bail};
use calamine::{Data, Ods, Reader, Sheet, SheetType, SheetVisible, Xlsx};
use hitmask_tables::{Decimal, printable};
use std::io::Cursor;
use text::SheetText;
use zip::ZipArchive;

const DAMAGED: &str = "the workbook cannot be read";

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The name and the text of the sheet that is `wanted`, or else of the first. The text has a line
/// for each row, writes numbers with `decimal`, and is refused past `most_bytes`.
pub fn sheet_as_text(
    bytes: &[u8],
    wanted: Option<&str>,
    decimal: Option<Decimal>,
    most_bytes: usize,
) -> Result<(String, String)> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).context(DAMAGED)?;
    size::check_unpacked(&mut archive)?;
    let mut text = SheetText::new(decimal, most_bytes);
    let name = if let Ok(content) = archive.by_name("content.xml") {
        size::check_repeats(content)?;
        read_ods(bytes, wanted, &mut text)?
    } else {
        read_xlsx(bytes, wanted, &mut text)?
    };
    Ok((name, text.finish()))
}

fn read_ods(bytes: &[u8], wanted: Option<&str>, text: &mut SheetText) -> Result<String> {
    let mut book = Ods::new(Cursor::new(bytes)).context(DAMAGED)?;
    let name = choose(book.sheets_metadata(), wanted)?;
    let range = book.worksheet_range(&name).context(DAMAGED)?;
    let (top, left) = range.start().unwrap_or_default();
    for (row, column, value) in range.used_cells() {
        text.put(top as usize + row, left as usize + column, value)?;
    }
    Ok(name)
}

/// Cell by cell, since a whole range would take memory for the empty ones too.
fn read_xlsx(bytes: &[u8], wanted: Option<&str>, text: &mut SheetText) -> Result<String> {
    let not_a_workbook = "the archive is not an .xlsx or .ods workbook, or is damaged";
    let mut book = Xlsx::new(Cursor::new(bytes)).context(not_a_workbook)?;
    let name = choose(book.sheets_metadata(), wanted)?;
    let mut cells = book.worksheet_cells_reader(&name).context(DAMAGED)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().context(DAMAGED)? {
        let value = match cell.value.into() {
            // Scripts write formulas without results. Such a cell must not pass for an empty one.
            Data::Empty if cell.formula.is_some() => {
                Data::String("(a formula that was never calculated)".into())
            }
            value => value,
        };
        text.put(cell.pos.0 as usize, cell.pos.1 as usize, &value)?;
    }
    Ok(name)
}

fn choose(sheets: &[Sheet], wanted: Option<&str>) -> Result<String> {
    let tables = || sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let found = match wanted {
        // Spreadsheets do not tell names apart by their case either.
        Some(wanted) => tables().find(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase()),
        None => tables().find(|sheet| sheet.visible == SheetVisible::Visible),
    };
    match (found, wanted) {
        (Some(sheet), _) => Ok(sheet.name.clone()),
        (None, None) => bail!("the workbook shows no sheet"),
        (None, Some(wanted)) => {
            let names: Vec<_> =
                tables().take(30).map(|sheet| format!("`{}`", printable(&sheet.name))).collect();
            bail!("there is no sheet `{}`; the sheets are {}", printable(wanted), names.join(", "))
        }
    }
}
