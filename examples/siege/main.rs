//! A siege that uses it all: guilds, skills from a file, a castle whose gatehouse has an upper
//! floor, lagging players, a restart from a snapshot with shots in the air, and a recording of its
//! last seconds, which goes to the file that you name.
//!
//! `cargo run --release --example siege --features files,maps,snapshot -- siege.recording`

mod siege;

use siege::{Content, Result, Siege, TICK};

const TICKS: u32 = 1_200;

fn main() -> Result<()> {
    let content = Content::load()?;
    let mut siege = Siege::new(&content)?;
    let mut uninterrupted = Siege::new(&content)?;
    for tick in 1..=TICKS {
        let was_shut = siege.is_gate_shut();
        siege.tick()?;
        uninterrupted.tick()?;
        if was_shut && !siege.is_gate_shut() {
            println!("{:>6.1?}  the gate falls", TICK * tick);
        }
        if tick == TICKS / 2 {
            let bytes = siege.save()?;
            siege = Siege::restore(&content, &bytes)?;
            let casts = siege.zone.counters().casts;
            println!(
                "{:>6.1?}  restart from {} bytes, with {casts} casts in flight",
                TICK * tick,
                bytes.len()
            );
        }
    }
    println!("{:>6.1?}  {} hits, {} fallen", TICK * TICKS, siege.score.hits, siege.score.fallen);
    assert!(!siege.is_gate_shut() && siege.score.fallen > 0, "the siege has been fought");
    assert_eq!(siege.score, uninterrupted.score, "a restart changes nothing");

    if let Some((path, recording)) = std::env::args_os().nth(1).zip(uninterrupted.zone.recording())
    {
        std::fs::write(path, recording.to_bytes(b""))?;
    }
    Ok(())
}
