//! A siege that uses it all: guilds, skills from a file, a castle whose gatehouse has an upper
//! floor, lagging players, and a restart from a snapshot with shots in the air.
//!
//! `cargo run --release --example siege --features files,maps,snapshot`

mod zone;

use zone::{Content, Result, TICK, Zone};

const TICKS: u32 = 1_200;

fn main() -> Result<()> {
    let content = Content::load()?;
    let mut zone = Zone::new(&content)?;
    let mut uninterrupted = Zone::new(&content)?;
    for tick in 1..=TICKS {
        let was_shut = zone.is_gate_shut();
        zone.tick()?;
        uninterrupted.tick()?;
        if was_shut && !zone.is_gate_shut() {
            println!("{:>6.1?}  the gate falls", TICK * tick);
        }
        if tick == TICKS / 2 {
            let bytes = zone.save()?;
            zone = Zone::restore(&content, &bytes)?;
            let size = bytes.len();
            let casts = zone.casts_in_flight();
            println!(
                "{:>6.1?}  restart from {size} bytes, with {casts} casts in flight",
                TICK * tick
            );
        }
    }
    println!("{:>6.1?}  {} hits, {} fallen", TICK * TICKS, zone.score.hits, zone.score.fallen);
    assert!(!zone.is_gate_shut() && zone.score.fallen > 0, "the siege has been fought");
    assert_eq!(zone.score, uninterrupted.score, "a restart changes nothing");
    Ok(())
}
