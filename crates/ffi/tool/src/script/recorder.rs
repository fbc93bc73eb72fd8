//! Makes each call on the Rust library, and writes the script's line for it.

use crate::float::exact;
use crate::names::Vocabulary;
use anyhow::{Context, Result, bail};
use hitmask::{
    Batch, Body, Crowd, Ending, Event, EventKind, Flights, GroupKind, Handle, Layers, Map, Order,
    Pose, Shape, Skill, SkillFile, Targeting, ValueKind, Wall,
};
use hitmask_ffi::codes::Given;
use std::collections::HashMap;
use std::time::Duration;

#[derive(Default)]
pub struct Recorder {
    pub script: String,
    pub names: Vocabulary,
    pub flights: Flights,
    pub last_walker: u64,
    crowd: Crowd,
    skills: HashMap<String, Skill>,
    handles: HashMap<u64, Handle>,
}

/// A cast or a query. Bodies are ids, and 0 is none.
#[derive(Default)]
pub struct CastArgs {
    pub skill: String,
    pub tag: u64,
    pub time_ms: u64,
    pub rewind_ms: u64,
    pub position: [f32; 2],
    pub facing_deg: Option<f32>,
    pub aim: Option<[f32; 2]>,
    pub caster: u64,
    pub target: u64,
    pub any_of: Option<Layers>,
    pub all_of: Layers,
    pub none_of: Layers,
}

macro_rules! emit {
    ($recorder:expr, $($format:tt)*) => {{
        let line = format!($($format)*);
        $recorder.script.extend([line.as_str(), "\n"]);
    }};
}

fn floats(numbers: impl IntoIterator<Item = f32>) -> String {
    Vec::from_iter(numbers.into_iter().map(exact)).join(" ")
}

fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

impl CastArgs {
    fn pose(&self) -> Pose {
        let pose = Pose::new(self.position);
        let pose = self.facing_deg.map_or(pose, |degrees| pose.facing_deg(degrees));
        self.aim.map_or(pose, |aim| pose.toward(aim))
    }

    fn words(&self) -> String {
        let Self { skill, tag, position: [x, y], caster, target, .. } = self;
        let flags = [
            (Given::AnyOf, self.any_of.is_some()),
            (Given::Aim, self.aim.is_some()),
            (Given::FacingDeg, self.facing_deg.is_some()),
            (Given::Position, true),
            (Given::Seed, true),
            (Given::TimeNs, true),
        ];
        let given: u32 = flags.into_iter().map(|(flag, is)| flag as u32 * u32::from(is)).sum();
        let [aim_x, aim_y] = self.aim.unwrap_or_default();
        let pose = floats([*x, *y, self.facing_deg.unwrap_or(0.0), aim_x, aim_y]);
        let [time, rewind] = [self.time_ms, self.rewind_ms].map(|time| ms(time).as_nanos());
        let [any, all, none] =
            [self.any_of.unwrap_or_default(), self.all_of, self.none_of].map(Layers::bits);
        format!("{skill} {tag} {time} {rewind} {given} {pose} {caster} {target} {any} {all} {none}")
    }
}

impl Recorder {
    pub fn new(skills: &str) -> Result<Self> {
        let mut recorder = Self::default();
        recorder.load(skills)?;
        Ok(recorder)
    }

    /// Defines all names known so far before each file. Repeating a definition is harmless.
    pub fn load(&mut self, text: &str) -> Result<()> {
        let set = SkillFile::toml(text.as_bytes()).load_with(&mut self.names)?;
        let Vocabulary { layers, group_kinds, values, wall_layers, .. } = &self.names;
        for (names, kind) in [layers, group_kinds, values, wall_layers].into_iter().zip(1..) {
            for (name, index) in names.0.iter().zip(0_u64..) {
                let meaning = if matches!(kind, 1 | 4) { 1 << index } else { index };
                emit!(self, "define {kind} {name} {meaning}");
            }
        }
        text.lines().filter(|text| !text.is_empty()).for_each(|text| emit!(self, "text {text}"));
        emit!(self, "load");
        self.skills.extend(set.named().map(|(name, skill)| (name.into(), skill.clone())));
        Ok(())
    }

    pub fn add_cone(
        &mut self,
        name: &str,
        radius: f32,
        angle_deg: f32,
        max_targets: u32,
    ) -> Result<()> {
        emit!(self, "cone {name} {} {max_targets}", floats([radius, angle_deg]));
        let skill = Skill::still(Shape::sector(radius, angle_deg)?)
            .targeting(Targeting::new().order(Order::Nearest).max_targets(max_targets))
            .number(self.names.skills.number_of(name) as u32 + 1);
        self.skills.insert(name.into(), skill.build()?);
        Ok(())
    }

    pub fn set_up(&mut self, walls: &[Wall], history_ms: u64) -> Result<()> {
        walls.iter().for_each(|wall| self.write_wall("wall", wall));
        emit!(self, "map\nhistory {}", ms(history_ms).as_nanos());
        self.crowd.set_map(Map::new(walls.iter().copied())?);
        Ok(self.crowd.keep_history(ms(history_ms))?)
    }

    pub fn add_door(&mut self, door: Wall) -> Result<()> {
        self.write_wall("door", &door);
        Ok(self.crowd.add_door(door)?)
    }

    fn write_wall(&mut self, word: &str, wall: &Wall) {
        emit!(self, "{word} {} {}", wall.id, floats(wall.from.into_iter().chain(wall.to)));
    }

    pub fn remove_door(&mut self, id: u64) -> Result<()> {
        emit!(self, "open {id}");
        Ok(self.crowd.remove_door(id)?)
    }

    pub fn position(&self, id: u64) -> Option<[f32; 2]> {
        Some(self.crowd.get(*self.handles.get(&id)?)?.position)
    }

    fn handle(&self, id: u64) -> Result<Handle> {
        self.handles.get(&id).copied().with_context(|| format!("body {id} is not there"))
    }

    pub fn insert(&mut self, body: Body, parts: &[[f32; 3]]) -> Result<()> {
        let Body { id, position: [x, y], .. } = body;
        let place = floats([x, y, body.radius, body.elevation, body.height, body.facing_deg]);
        let groups = GroupKind::ALL[..4].iter().map(|&kind| body.get_group(kind).to_string());
        let groups = Vec::from_iter(groups).join(" ");
        let values = floats(ValueKind::ALL[..4].iter().map(|&kind| body.get_value(kind)));
        emit!(self, "insert {id} {} {place} {groups} {values}", body.layers.bits());
        let handle = self.crowd.insert(body)?;
        self.handles.insert(id, handle);
        if !parts.is_empty() {
            emit!(self, "parts {id} {}", floats(parts.as_flattened().iter().copied()));
            self.crowd.set_parts(handle, parts)?;
        }
        Ok(())
    }

    pub fn remove(&mut self, id: u64) -> Result<()> {
        emit!(self, "remove {id}");
        self.crowd.remove(self.handle(id)?)?;
        self.handles.remove(&id);
        Ok(())
    }

    pub fn move_to(&mut self, id: u64, to: [f32; 2], is_teleport: bool) -> Result<()> {
        emit!(self, "{} {id} {}", if is_teleport { "teleport" } else { "walk" }, floats(to));
        let body = self.handle(id)?;
        self.last_walker = id;
        Ok(if is_teleport { self.crowd.teleport(body, to) } else { self.crowd.walk(body, to) }?)
    }

    pub fn set_number(&mut self, id: u64, field: &str, number: f32) -> Result<()> {
        let body = self.handle(id)?;
        let (code, outcome) = match field {
            "radius" => (1, self.crowd.set_radius(body, number)),
            "facing_deg" => (4, self.crowd.set_facing_deg(body, number)),
            _ => bail!("no line sets {field}"),
        };
        emit!(self, "set {code} {id} {}", exact(number));
        Ok(outcome?)
    }

    pub fn set_layers(&mut self, id: u64, layers: Layers) -> Result<()> {
        emit!(self, "layers {id} {}", layers.bits());
        Ok(self.crowd.set_layers(self.handle(id)?, layers)?)
    }

    pub fn start(&mut self, row: &CastArgs) -> Result<()> {
        emit!(self, "start {}", row.words());
        let skill = self.skills.get(&row.skill).with_context(|| row.skill.clone())?;
        let mut cast = skill.at(row.pose()).tag(row.tag).seed(row.tag).rewind(ms(row.rewind_ms));
        cast = row.any_of.map_or(cast, |layers| cast.any_of(layers));
        cast = if row.caster == 0 { cast } else { cast.caster(self.handle(row.caster)?) };
        cast = if row.target == 0 { cast } else { cast.target(self.handle(row.target)?) };
        self.flights.start(ms(row.time_ms), cast.all_of(row.all_of).none_of(row.none_of))?;
        Ok(())
    }

    pub fn query(&mut self, rows: &[CastArgs]) -> Result<()> {
        let mut queries = Vec::new();
        let mut batch = Batch::new();
        for row in rows {
            emit!(self, "ask {}", row.words());
            let query = self.skills[&row.skill].query(row.pose())?.seed(row.tag);
            let query = row.any_of.map_or(query, |layers| query.any_of(layers));
            let query = query.all_of(row.all_of).none_of(row.none_of).rewind(ms(row.rewind_ms));
            queries.push(query.caster(self.handle(row.caster)?));
        }
        self.crowd.batch(&queries, &mut batch);
        emit!(self, "query");
        for (index, hits) in batch.iter().enumerate() {
            let ids = String::from_iter(hits.iter().map(|hit| format!(" {}", hit.id)));
            emit!(self, "hits {index}{ids}");
        }
        Ok(())
    }

    /// The recorder itself does not restore, so the events after this line prove that the snapshot
    /// loses nothing.
    pub fn restore(&mut self) {
        emit!(self, "restore");
    }

    pub fn tick(&mut self, now_ms: u64) -> Result<()> {
        let mut events = Vec::new();
        self.flights.tick(&mut self.crowd, ms(now_ms), &mut events)?;
        emit!(self, "tick {} {}", ms(now_ms).as_nanos(), events.len());
        events.iter().enumerate().try_for_each(|(index, event)| self.write_event(index, event))
    }

    /// The codes are spelt out, so that scripts also check that the header's codes never change.
    fn write_event(&mut self, index: usize, event: &Event) -> Result<()> {
        use Ending::*;
        let endings = [
            Finished,
            Capped,
            ReachedTarget,
            TargetGone,
            OwnerGone,
            Stopped,
            Cancelled,
            Wall,
            Limit,
        ];
        let (kind, [id, wall, hop, reason], distance, at) = match event.kind {
            EventKind::Hit { body, distance, hop, at, .. } => {
                (1, [body.id, 0, hop.into(), 0], distance, at)
            }
            EventKind::Exit { body, distance, at, reason, .. } => {
                use hitmask::ExitReason::{Ended, Filtered, Gone, Left, PutOut};
                let place =
                    [Gone, PutOut, Ended, Left, Filtered].iter().position(|&it| it == reason);
                let code = place.context("a new reason for an exit")? as u64 + 1;
                (2, [body.id, 0, 0, code], distance, at.unwrap_or_default())
            }
            EventKind::End { reason, .. } => {
                let place = endings.iter().position(|&known| known == reason);
                (4, [0, 0, 0, place.context("a new ending")? as u64 + 1], 0.0, [0.0; 2])
            }
            EventKind::Wall { wall, distance, .. } => (5, [0, wall, 0, 0], distance, [0.0; 2]),
            kind => bail!("no line has {kind:?}"),
        };
        let Event { tag, copy, .. } = event;
        let skill = self.names.skills.0[event.skill as usize - 1].clone();
        let [time, rewind] = [event.time, event.rewind()].map(|time| time.as_nanos());
        let whole =
            format!("{kind} {skill} {tag} {time} {rewind} {id} {wall} {copy} {hop} {reason}");
        let places = floats(event.position.into_iter().chain(at));
        emit!(self, "event {index} {whole} {} {places}", exact(distance));
        Ok(())
    }
}
