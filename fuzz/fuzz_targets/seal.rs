//! Mends the container of a snapshot or a recording, whose checksum would stop every mutation.

pub const SNAPSHOT: &[u8; 8] = b"hitmask\0";

/// The magic bytes, the version and the length.
pub const HEADER: usize = 20;
pub const CHECKSUM: usize = 8;

/// Leaves the version and the contents as they are, so that whole files serve as seeds.
pub fn seal(bytes: &mut [u8], magic: &[u8; 8]) {
    let Some(len) = bytes.len().checked_sub(HEADER + CHECKSUM) else { return };
    let (sealed, checksum) = bytes.split_at_mut(HEADER + len);
    sealed[..8].copy_from_slice(magic);
    sealed[12..HEADER].copy_from_slice(&(len as u64).to_le_bytes());
    checksum.copy_from_slice(&xxhash_rust::xxh3::xxh3_64(sealed).to_le_bytes());
}
