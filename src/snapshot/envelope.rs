//! The container of snapshots and recordings, in every version: magic bytes, version, length,
//! contents and checksum.

use super::SnapshotError;
use super::error::Flaw;
use super::stored;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const MAGIC_LEN: usize = 8;
const HEADER: usize = MAGIC_LEN + size_of::<u32>() + size_of::<u64>();

pub(crate) struct Envelope {
    pub magic: &'static [u8; MAGIC_LEN],
    /// The version that is written.
    pub version: u32,
}

pub(crate) const SNAPSHOT: Envelope = Envelope { magic: b"hitmask\0", version: stored::VERSION };

impl Envelope {
    pub fn seal(&self, contents: &impl Serialize, likely_size: usize) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(likely_size);
        bytes.resize(HEADER, 0);
        encode(contents, &mut bytes);
        let len = (bytes.len() - HEADER) as u64;
        let header = [&self.magic[..], &self.version.to_le_bytes(), &len.to_le_bytes()].concat();
        bytes[..HEADER].copy_from_slice(&header);
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    /// Checks the container, and gives its version and contents.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<(u32, &'a [u8]), SnapshotError> {
        if !bytes.iter().zip(self.magic).all(|(byte, mark)| byte == mark) {
            return Err(SnapshotError::NotASnapshot);
        }
        let parts = || {
            let (sealed, checksum) = bytes.split_last_chunk()?;
            let (version, rest) = sealed.get(MAGIC_LEN..)?.split_first_chunk()?;
            let (len, contents) = rest.split_first_chunk()?;
            let is_intact = xxh3_64(sealed) == u64::from_le_bytes(*checksum);
            Some((is_intact, u32::from_le_bytes(*version), u64::from_le_bytes(*len), contents))
        };
        let (is_intact, version, len, contents) = parts().ok_or(SnapshotError::CutShort)?;
        if (contents.len() as u64) < len {
            Err(SnapshotError::CutShort)
        } else if !is_intact || contents.len() as u64 > len {
            Err(SnapshotError::Damaged)
        } else if !(1..=self.version).contains(&version) {
            Err(SnapshotError::UnknownVersion { version })
        } else {
            Ok((version, contents))
        }
    }
}

/// Appends a value as `postcard` writes it.
#[inline]
pub(crate) fn encode(value: &impl Serialize, bytes: &mut Vec<u8>) {
    postcard::serialize_with_flavor(value, Appender(bytes))
        .expect("a vector takes any stored type");
}

/// Reads a value that takes up all of `bytes`.
pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, Flaw> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        _ => Err("its contents are not those of a zone".into()),
    }
}

/// Lets `postcard` write to a borrowed vector.
struct Appender<'a>(&'a mut Vec<u8>);

impl postcard::ser_flavors::Flavor for Appender<'_> {
    type Output = ();

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match bytes {
            // Most numbers take one byte, for which a call of `memcpy` is slow.
            [byte] => self.0.push(*byte),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
