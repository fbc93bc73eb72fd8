//! The tiles of a layer, from any of the encodings of a `.tmx`.

use crate::Mistake;
use base64::Engine;
use hitmask_tables::printable;
use std::io::{BufRead, BufReader, Read};

/// The high bits of a tile's id say how it is flipped, which does not change its cell.
const FLIP_BITS: u32 = 0xF000_0000;

/// A rectangle of tiles: a whole layer, or a piece of an infinite one.
pub(super) struct Chunk {
    pub corner: [i64; 2],
    pub size: [usize; 2],
    /// Row after row, the ids that count through all tile sets. 0 is no tile.
    pub gids: Vec<u32>,
}

/// The attributes of a layer's `<data>`.
#[derive(Default)]
pub(super) struct Format {
    pub encoding: String,
    pub compression: String,
}

impl Format {
    /// Unpacks little more than the `count` tiles that the layer declares.
    pub fn decode(&self, text: &str, count: usize) -> Result<Vec<u32>, Mistake> {
        let mut gids = match (&*self.encoding, &*self.compression) {
            // Without an encoding the tiles are elements, whose ids have been listed in this form.
            ("csv" | "", "") => csv(text, count)?,
            ("base64", compression) => binary(text, compression, count)?,
            (encoding, compression) => {
                return Err(unknown("encoding", format!("{encoding} {compression}").trim()));
            }
        };
        if gids.len() != count {
            let word = if gids.len() < count { "fewer" } else { "more" };
            return Err(Mistake::new(format!(
                "a layer has {word} tiles than the {count} of its size"
            )));
        }
        gids.iter_mut().for_each(|gid| *gid &= !FLIP_BITS);
        Ok(gids)
    }
}

fn csv(text: &str, count: usize) -> Result<Vec<u32>, Mistake> {
    let cells = text.trim().split_terminator(',').map(str::trim).take(count + 1);
    let mistake = |cell| Mistake::new("is not the id of a tile").with_value(cell);
    cells.map(|cell| cell.parse().map_err(|_| mistake(cell))).collect()
}

fn binary(text: &str, compression: &str, count: usize) -> Result<Vec<u32>, Mistake> {
    let text: String = text.split_ascii_whitespace().collect();
    let packed = base64::engine::general_purpose::STANDARD.decode(text).map_err(damaged)?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(damaged)?),
        _ => return Err(unknown("compression", compression)),
    };
    let mut reader = BufReader::new(reader);
    let mut gids = Vec::new();
    while gids.len() <= count && !reader.fill_buf().map_err(damaged)?.is_empty() {
        let mut gid = [0; 4];
        reader.read_exact(&mut gid).map_err(damaged)?;
        gids.push(u32::from_le_bytes(gid));
    }
    Ok(gids)
}

fn damaged(cause: impl std::fmt::Display) -> Mistake {
    Mistake::new(format!("a layer's tiles are damaged: {cause}"))
}

fn unknown(what: &str, name: &str) -> Mistake {
    Mistake::new(format!("a layer has the unknown {what} `{}`", printable(name)))
}
