//! What a script has besides its story: a door, rewound casts, batches, and restores.

use super::stage::{Stage, Use};
use anyhow::{Context, Result};
use hitmask::Wall;

/// Whatever is queried has an order, so that its hits can be compared as lists.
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

pub struct Probes {
    /// Where the first body started.
    home: [f32; 2],
    darts: u64,
}

impl Probes {
    pub fn new(stage: &mut Stage) -> Result<Self> {
        stage.load(SKILLS)?;
        stage.add_cone("probe_cone", 15.0, 120.0, 3)?;
        Ok(Self { home: stage.position(1).context("the crowd is empty")?, darts: 0 })
    }

    pub fn before_tick(&mut self, stage: &mut Stage, now_ms: u64) -> Result<()> {
        let [x, y] = self.home;
        match now_ms {
            100 => stage.add_door(Wall::new(DOOR, [x + 2.0, y - 3.0], [x + 2.0, y + 3.0])),
            600 => stage.remove_door(DOOR),
            200 | 700 => self.dart(stage, now_ms, self.home, 0),
            900 => {
                let [x, y] = stage.position(stage.last_walker).unwrap_or(self.home);
                self.dart(stage, now_ms, [x - 2.0, y], 130)
            }
            _ => Ok(()),
        }
    }

    pub fn after_tick(&mut self, stage: &mut Stage, now_ms: u64) -> Result<()> {
        if now_ms % 1_000 == 350 {
            stage.restore();
        }
        if now_ms % 500 != 450 {
            return Ok(());
        }
        let mut casts = Vec::new();
        for (caster, rewind_ms) in [(1, 0), (2, 0), (3, 75), (stage.last_walker, 200)] {
            let Some(position) = stage.position(caster) else { continue };
            casts.extend(["probe_nova", "probe_cone"].map(|skill| Use {
                skill: skill.into(),
                facing_deg: Some((now_ms % 360) as f32),
                position,
                caster,
                rewind_ms,
                ..Use::default()
            }));
        }
        stage.query(&casts)
    }

    fn dart(&mut self, stage: &mut Stage, time_ms: u64, from: [f32; 2], lag: u64) -> Result<()> {
        self.darts += 1;
        let dart = Use { skill: "probe_dart".into(), position: from, ..Use::default() };
        stage.start(&Use { tag: FIRST_TAG + self.darts, time_ms, rewind_ms: lag, ..dart })
    }
}
