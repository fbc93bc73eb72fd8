//! A sheet of an `.xlsx` or `.ods` workbook as text, which is then read like any other table.

mod text;

use anyhow::{Context, Result, bail, ensure};
use calamine::{Data, Ods, Reader, Sheet, SheetType, SheetVisible, Xlsx};
use hitmask_replay::input::ReadOptions;
use hitmask_tables::{PLACEHOLDER_ZERO, UNCALCULATED, printable};
use quick_xml::events::Event;
use std::io::{BufReader, Cursor};
use text::SheetText;
use zip::ZipArchive;

const DAMAGED: &str = "the workbook cannot be read";

const MAX_UNPACKED: u64 = 256 << 20;

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The name and the text of the sheet that is `wanted`, or else of the first. The text has a line
/// for each row, writes numbers with the decimal mark of `options`, and is refused past
/// `most_bytes`.
pub fn sheet_as_text(
    bytes: &[u8],
    wanted: Option<&str>,
    options: &ReadOptions,
    most_bytes: usize,
) -> Result<(String, String)> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).context(DAMAGED)?;
    let unpacked =
        (0..archive.len()).map(|part| Ok(archive.by_index_raw(part)?.size().min(MAX_UNPACKED + 1)));
    ensure!(
        unpacked.sum::<Result<u64>>().context(DAMAGED)? <= MAX_UNPACKED,
        "the workbook unpacks to more than the limit of {} MiB; save the sheet as CSV",
        MAX_UNPACKED >> 20
    );
    let mut text = SheetText::new(options.dialect.decimal, most_bytes);
    let doubts_zeros = !options.trusts_formulas && awaits_calculation(&mut archive)?;
    let name = if archive.index_for_name("content.xml").is_some() {
        read_ods(bytes, wanted, &mut text)?
    } else {
        read_xlsx(bytes, wanted, doubts_zeros, &mut text)?
    };
    Ok((name, text.finish()))
}

/// Whether an `.xlsx` asks to be calculated when it is opened, as those that scripts write do.
fn awaits_calculation(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<bool> {
    let Ok(part) = archive.by_name("xl/workbook.xml") else { return Ok(false) };
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(part));
    let mut buffer = Vec::new();
    loop {
        match reader.read_event_into(&mut buffer).context(DAMAGED)? {
            Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == "calcPr" => {
                let flag = tag.try_get_attribute("fullCalcOnLoad").context(DAMAGED)?;
                return Ok(flag.is_some_and(|flag| matches!(&*flag.value, "1" | "true")));
            }
            Event::Eof => return Ok(false),
            _ => buffer.clear(),
        }
    }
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

/// Reads cell by cell, since a whole range would take memory for the empty cells too.
fn read_xlsx(
    bytes: &[u8],
    wanted: Option<&str>,
    doubts_zeros: bool,
    text: &mut SheetText,
) -> Result<String> {
    let not_a_workbook = "the archive is not an .xlsx or .ods workbook, or is damaged";
    let mut book = Xlsx::new(Cursor::new(bytes)).context(not_a_workbook)?;
    let name = choose(book.sheets_metadata(), wanted)?;
    let mut cells = book.worksheet_cells_reader(&name).context(DAMAGED)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().context(DAMAGED)? {
        let value = match cell.value.into() {
            // Scripts write formulas with no result or with 0. Neither must pass for the real one.
            Data::Empty if cell.formula.is_some() => Data::String(UNCALCULATED.into()),
            Data::Float(0.0) | Data::Int(0) if doubts_zeros && cell.formula.is_some() => {
                Data::String(PLACEHOLDER_ZERO.into())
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
