//! The container that every version shares: magic bytes, version, length, contents and checksum.

use super::SnapshotError;
use super::error::Flaw;
use super::stored::{Additions, VERSION, Zone};
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 8] = b"hitmask\0";
const HEADER: usize = MAGIC.len() + size_of::<u32>() + size_of::<u64>();

pub(super) fn seal(zone: &Zone, additions: &Additions) -> Result<Vec<u8>, SnapshotError> {
    let mut bytes = Vec::with_capacity(zone.likely_size());
    bytes.resize(HEADER, 0);
    let mut bytes =
        postcard::to_extend(&(zone, additions), bytes).map_err(|error| Flaw(error.to_string()))?;
    let len = (bytes.len() - HEADER) as u64;
    bytes[..HEADER]
        .copy_from_slice(&[&MAGIC[..], &VERSION.to_le_bytes(), &len.to_le_bytes()].concat());
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    Ok(bytes)
}

/// Checks the container and decodes its contents. Version 1 has no additions.
pub(super) fn open(bytes: &[u8]) -> Result<(Zone, Option<Additions>), SnapshotError> {
    if !bytes.iter().zip(MAGIC).all(|(byte, mark)| byte == mark) {
        return Err(SnapshotError::NotASnapshot);
    }
    let parts = || {
        let (sealed, checksum) = bytes.split_last_chunk()?;
        let (version, rest) = sealed.get(MAGIC.len()..)?.split_first_chunk()?;
        let (len, contents) = rest.split_first_chunk()?;
        let is_intact = xxh3_64(sealed) == u64::from_le_bytes(*checksum);
        Some((is_intact, u32::from_le_bytes(*version), u64::from_le_bytes(*len), contents))
    };
    let (is_intact, version, len, contents) = parts().ok_or(SnapshotError::CutShort)?;
    if (contents.len() as u64) < len {
        return Err(SnapshotError::CutShort);
    } else if !is_intact || contents.len() as u64 > len {
        return Err(SnapshotError::Damaged);
    } else if !(1..=VERSION).contains(&version) {
        return Err(SnapshotError::UnknownVersion { version });
    }
    let opened = match version {
        1 => postcard::take_from_bytes(contents).map(|(zone, rest)| (zone, None, rest)),
        _ => {
            postcard::take_from_bytes(contents).map(|((zone, more), rest)| (zone, Some(more), rest))
        }
    };
    match opened {
        Ok((zone, additions, [])) => Ok((zone, additions)),
        _ => Err(Flaw::from("its contents are not those of a zone").into()),
    }
}
