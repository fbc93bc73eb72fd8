//! The calls that a script adds to its example: a door, rewound casts, batches, and restores.

use super::recorder::{CastArgs, Recorder};
use anyhow::{Context, Result};
use hitmask::Wall;

/// Each skill that is queried has an order, so that its hits can be compared as lists.
const SKILLS: &str = r#"[probe_nova]
shape = "circle"
radius = 12
order = "id"
[probe_dart]
shape = "circle"
radius = 0.25
motion = "straight"
speed = 40
range = 20"#;

pub const LAST_MS: u64 = 1_000;
const DOOR: u64 = 9_001;
const FIRST_TAG: u64 = 1_000_000;

pub struct ExtraCalls {
    /// Where the first body started.
    home: [f32; 2],
    darts: u64,
}

impl ExtraCalls {
    pub fn new(recorder: &mut Recorder) -> Result<Self> {
        recorder.load(SKILLS)?;
        recorder.add_cone("probe_cone", 15.0, 120.0, 3)?;
        Ok(Self { home: recorder.position(1).context("the crowd is empty")?, darts: 0 })
    }

    pub fn before_tick(&mut self, recorder: &mut Recorder, now_ms: u64) -> Result<()> {
        let [x, y] = self.home;
        match now_ms {
            100 => recorder.add_door(Wall::new(DOOR, [x + 2.0, y - 3.0], [x + 2.0, y + 3.0])),
            600 => recorder.remove_door(DOOR),
            200 | 700 => self.dart(recorder, now_ms, self.home, 0),
            900 => {
                let [x, y] = recorder.position(recorder.last_walker).unwrap_or(self.home);
                self.dart(recorder, now_ms, [x - 2.0, y], 130)
            }
            _ => Ok(()),
        }
    }

    pub fn after_tick(&mut self, recorder: &mut Recorder, now_ms: u64) -> Result<()> {
        if now_ms % 1_000 == 350 {
            recorder.restore();
        }
        if now_ms % 500 != 450 {
            return Ok(());
        }
        let mut casts = Vec::new();
        for (caster, rewind_ms) in [(1, 0), (2, 0), (3, 75), (recorder.last_walker, 200)] {
            let Some(position) = recorder.position(caster) else { continue };
            casts.extend(["probe_nova", "probe_cone"].map(|skill| CastArgs {
                skill: skill.into(),
                facing_deg: Some((now_ms % 360) as f32),
                position,
                caster,
                rewind_ms,
                ..CastArgs::default()
            }));
        }
        recorder.query(&casts)
    }

    fn dart(
        &mut self,
        recorder: &mut Recorder,
        time_ms: u64,
        from: [f32; 2],
        lag: u64,
    ) -> Result<()> {
        self.darts += 1;
        let dart = CastArgs { skill: "probe_dart".into(), position: from, ..CastArgs::default() };
        recorder.start(&CastArgs { tag: FIRST_TAG + self.darts, time_ms, rewind_ms: lag, ..dart })
    }
}
