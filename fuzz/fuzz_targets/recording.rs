//! Any contents under right checksums are refused, or play to their end or to an error, in the library
//! and in the command.
#![no_main]

mod seal;

use hitmask::{Backend, Playback, Step};
use hitmask_replay::Warnings;
use hitmask_replay::input::{Excerpt, Inputs, Source};
use seal::{CHECKSUM, HEADER, SNAPSHOT, seal};

/// Events and tests. At the library's own limit, each tick takes seconds.
const MAX_WORK: usize = 20_000;

/// The keyframe, which has a checksum of its own.
fn keyframe(bytes: &mut [u8]) -> Option<&mut [u8]> {
    let start = bytes.windows(SNAPSHOT.len()).position(|it| it == SNAPSHOT)?;
    let len = u32::from_le_bytes(*bytes.get(start + 12..)?.first_chunk()?);
    bytes[start..].get_mut(..HEADER + len as usize + CHECKSUM)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Playback::open(bytes);
    let mut bytes = bytes.to_vec();
    keyframe(&mut bytes).into_iter().for_each(|keyframe| seal(keyframe, SNAPSHOT));
    seal(&mut bytes, b"hitmaskR");

    let Ok(mut playback) = Playback::open(&bytes) else { return };
    playback.set_tick_limit(MAX_WORK);
    let mut work = 0;
    loop {
        let step = playback.step();
        if matches!(step, Ok(Some(Step::Ticked)) | Err(_)) {
            work += playback.events().len() + playback.zone().counters().tests;
        }
        match step {
            _ if work > MAX_WORK => return,
            Ok(Some(_)) => {}
            Ok(None) | Err(_) => break,
        }
    }
    let (source, all) = (Source::new("file", bytes), Excerpt::default());
    let loaded = Inputs::load_recording(source, &all, Backend::default(), &mut Warnings::default());
    assert!(loaded.err().is_none_or(|error| !error.to_string().is_empty()));
});
