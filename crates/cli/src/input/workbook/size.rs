//! Refuses a workbook that is small only while it is packed, before it is read into memory.

use anyhow::{Context, Result, ensure};
use quick_xml::events::{BytesStart, Event};
use std::io::{self, BufReader, Cursor, Read};
use zip::ZipArchive;

/// Of all parts together.
const MOST_UNPACKED: u64 = 256 << 20;

/// The parts of an `.xlsx` that are held in memory, where they take many times their size.
const HELD_PARTS: [(&str, u64); 4] = [
    ("sharedstrings.xml", 64 << 20),
    ("styles.xml", 16 << 20),
    ("workbook.xml", 16 << 20),
    (".rels", 16 << 20),
];

/// Of all sheets of an `.ods`, the empty ones among the others included.
const MOST_CELLS: u64 = 8_000_000;

const REMEDY: &str = "save the sheet as CSV";

/// Unpacks every part, since the sizes that an archive states need not be true.
pub(super) fn check_unpacked(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<()> {
    let mut left = MOST_UNPACKED;
    for index in 0..archive.len() {
        let part = archive.by_index(index).context("the workbook cannot be unpacked")?;
        let name = String::from_utf8_lossy(part.name_raw()).to_ascii_lowercase();
        let size = io::copy(&mut part.take(left + 1), &mut io::sink())
            .context("the workbook cannot be unpacked")?;
        ensure!(
            size <= left,
            "the workbook unpacks to more than the limit of {} MiB; {REMEDY}",
            MOST_UNPACKED >> 20
        );
        left -= size;
        for (part, most) in HELD_PARTS.into_iter().filter(|(part, _)| name.ends_with(part)) {
            ensure!(
                size <= most,
                "the workbook's {part} unpacks to more than the limit of {} MiB; {REMEDY}",
                most >> 20
            );
        }
    }
    Ok(())
}

/// In an `.ods`, one attribute repeats a cell, a row or a space a million times, and the reader
/// spells all of those out.
pub(super) fn check_repeats(content: impl Read) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let (mut extent, mut buffer) = (Extent::default(), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer).context("the workbook cannot be read")? {
            Event::Start(tag) => extent.open(&tag),
            Event::Text(text) => extent.add_text(text.len() as u64),
            Event::GeneralRef(_) => extent.add_text(4),
            Event::Eof => return Ok(()),
            _ => {}
        }
        ensure!(
            extent.cells() <= MOST_CELLS && extent.text_bytes <= MOST_UNPACKED,
            "with their repeated and empty cells, the sheets are past the limit of {MOST_CELLS} \
             cells or {} MiB; delete stray cells far from the tables, or {REMEDY}",
            MOST_UNPACKED >> 20
        );
        buffer.clear();
    }
}

/// How far the sheets so far reach.
#[derive(Default)]
struct Extent {
    /// Those of earlier sheets, and those that the reader holds for each row as it is written.
    other_cells: u64,
    text_bytes: u64,
    /// The rows and columns up to the present cell, and up to the farthest that holds anything.
    reached: [u64; 2],
    filled: [u64; 2],
    /// How often the present row and cell are repeated.
    repeats: [u64; 2],
    is_filled: bool,
}

impl Extent {
    fn open(&mut self, tag: &BytesStart) {
        match tag.name().as_ref() {
            "table:table" => {
                *self = Self {
                    other_cells: self.cells(),
                    text_bytes: self.text_bytes,
                    ..Self::default()
                };
            }
            "table:table-row" => {
                self.repeats = [count(tag, "table:number-rows-repeated"), 0];
                self.reached = [self.reached[0] + self.repeats[0], 0];
            }
            "table:table-cell" | "table:covered-table-cell" => {
                // Empty cells are spelt out only if another follows them.
                self.other_cells += self.repeats[1];
                self.repeats[1] = count(tag, "table:number-columns-repeated");
                self.reached[1] += self.repeats[1];
                self.is_filled = false;
                for attribute in tag.attributes().with_checks(false).flatten() {
                    let key = attribute.key.as_ref();
                    if key.contains("value") || key == "table:formula" {
                        self.is_filled = true;
                        self.filled = [self.reached[0], self.filled[1].max(self.reached[1])];
                        self.add_text(attribute.value.len() as u64);
                    }
                }
            }
            "text:s" => self.add_text(count(tag, "text:c")),
            _ => self.add_text(1),
        }
    }

    fn add_text(&mut self, bytes: u64) {
        if self.is_filled {
            let all = bytes.saturating_mul(self.repeats[0] * self.repeats[1]);
            self.text_bytes = self.text_bytes.saturating_add(all);
        }
    }

    fn cells(&self) -> u64 {
        self.other_cells.saturating_add(self.filled[0].saturating_mul(self.filled[1]))
    }
}

/// At most as many as a sheet has rows.
fn count(tag: &BytesStart, attribute: &str) -> u64 {
    let attribute = tag.try_get_attribute(attribute).ok().flatten();
    attribute.map_or(1, |found| found.value.parse().unwrap_or(u64::MAX).min(1 << 20))
}
