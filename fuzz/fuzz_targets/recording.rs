//! Any contents under a right checksum are refused, or play to their end or to an error.

#![no_main]

use hitmask::Playback;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Playback::open(bytes);
    // As a recording whose header and checksum are mended, so that whole ones serve as seeds.
    let Some(contents) = bytes.get(20..bytes.len().saturating_sub(8)) else { return };
    let len = (contents.len() as u64).to_le_bytes();
    let mut sealed = [b"hitmaskR", &1_u32.to_le_bytes()[..], &len, contents].concat();
    sealed.extend(xxhash_rust::xxh3::xxh3_64(&sealed).to_le_bytes());

    let Ok(mut playback) = Playback::open(&sealed) else { return };
    while let Ok(Some(_)) = playback.step() {}
});
