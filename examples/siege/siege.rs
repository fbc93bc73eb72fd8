//! The siege as a server would keep it. The zone holds all that hits depend on, health included.

use hitmask::maps::{MeshFile, Up};
use hitmask::{
    Batch, Body, Cast, Event, EventKind, GroupKind, Handle, Line, Map, NameTable, Pose, SkillFile,
    SkillSet, Snapshot, ValueKind, Wall, Zone,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use std::time::Duration;

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const TICK: Duration = Duration::from_millis(50);

const SIDE: GroupKind = GroupKind::ALL[0];
const GUILD: GroupKind = GroupKind::ALL[1];
const PARTY: GroupKind = GroupKind::ALL[2];
const HEALTH: ValueKind = ValueKind::ALL[0];

const ATTACKERS: u32 = 1;
const GATE: u64 = 100;
const GATEWAY: [f32; 2] = [-30.0, 0.0];
const UPPER_FLOOR: f32 = 5.0;
const FIRST_TRIANGLE: u64 = 200;
/// Lines of sight stay this far above the floor that a body stands on.
const CLEARANCE: f32 = 1.5;

/// A skill that is listed more often is used more often.
const SKILL_CHOICES: [&str; 8] =
    ["cleave", "cleave", "cleave", "mend", "volley", "volley", "boulder", "banner"];

/// What all zones of this kind share, loaded once.
pub struct Content {
    map: Map,
    skills: SkillSet,
    spawns: Vec<Body>,
}

fn rows<const N: usize>(table: &str) -> Result<Vec<[f32; N]>> {
    let row = |line: &str| {
        let cells: Vec<f32> =
            line.split(',').map(str::parse).collect::<std::result::Result<_, _>>()?;
        Ok(cells[..].try_into()?)
    };
    table.lines().skip(1).map(row).collect()
}

impl Content {
    pub fn load() -> Result<Self> {
        let names = NameTable::new()
            .group_kind("side", SIDE)
            .group_kind("guild", GUILD)
            .group_kind("party", PARTY)
            .value("health", HEALTH);
        let wall =
            |[id, x1, y1, x2, y2, top]: [f32; 6]| Wall::new(id as u64, [x1, y1], [x2, y2]).top(top);
        let spawn = |[id, x, y, radius, side, guild, party, health, elevation]: [f32; 9]| {
            let body = Body::new(id as u64, [x, y]).radius(radius).elevation(elevation);
            let body = body.value(HEALTH, health);
            body.group(SIDE, side as u32).group(GUILD, guild as u32).group(PARTY, party as u32)
        };
        let walls = Map::new(rows(include_str!("walls.csv"))?.into_iter().map(wall))?;
        let gatehouse = MeshFile::read(include_bytes!("gatehouse.obj"))?;
        Ok(Self {
            map: walls
                .with_mesh(gatehouse.triangles(FIRST_TRIANGLE, Up::Z, |_| None), CLEARANCE)?,
            skills: SkillFile::toml(include_bytes!("skills.toml")).load_with(&names)?,
            spawns: rows(include_str!("crowd.csv"))?.into_iter().map(spawn).collect(),
        })
    }
}

/// The game's own state, which travels in the snapshot's note.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub ticks: u64,
    pub hits: u64,
    pub fallen: u64,
    pub blows_on_gate: u64,
}

pub struct Siege<'a> {
    content: &'a Content,
    pub zone: Zone,
    pub score: Score,
    // Buffers, so that a steady tick allocates nothing.
    actors: Vec<(Handle, Body)>,
    casts: Vec<Cast<'a>>,
    effects: Vec<f32>,
    batch: Batch,
    events: Vec<Event>,
}

impl<'a> Siege<'a> {
    pub fn new(content: &'a Content) -> Result<Self> {
        let mut zone = Zone::new(content.skills.clone());
        zone.set_map(content.map.clone());
        zone.add_door(Wall::new(GATE, [-30.0, -4.0], [-30.0, 4.0]).top(UPPER_FLOOR))?;
        zone.keep_history(5 * TICK)?;
        zone.insert_many(&content.spawns)?;
        Ok(Self::around(content, zone, Score::default()))
    }

    fn around(content: &'a Content, mut zone: Zone, score: Score) -> Self {
        zone.record(Duration::from_secs(10));
        Self {
            content,
            zone,
            score,
            actors: Vec::new(),
            casts: Vec::new(),
            effects: Vec::new(),
            batch: Batch::new(),
            events: Vec::new(),
        }
    }

    pub fn save(&self) -> Result<Vec<u8>> {
        let Score { ticks, hits, fallen, blows_on_gate } = self.score;
        Ok(self.zone.save(&[ticks, hits, fallen, blows_on_gate].map(u64::to_le_bytes).concat())?)
    }

    /// Restores the zone in a new process, whose clock starts at zero.
    pub fn restore(content: &'a Content, bytes: &[u8]) -> Result<Self> {
        let snapshot = Snapshot::read(bytes)?.resume_at(Duration::ZERO);
        let note: [[u8; 8]; 4] = snapshot.note().as_chunks().0.try_into()?;
        let [ticks, hits, fallen, blows_on_gate] = note.map(u64::from_le_bytes);
        let zone = Zone::restore(&snapshot, content.skills.clone(), &content.map)?;
        Ok(Self::around(content, zone, Score { ticks, hits, fallen, blows_on_gate }))
    }

    pub fn is_gate_shut(&self) -> bool {
        self.zone.crowd().doors().any(|door| door.id == GATE)
    }

    pub fn tick(&mut self) -> Result<()> {
        self.score.ticks += 1;
        let rng = &mut Pcg32::seed_from_u64(self.score.ticks);
        self.march(rng)?;
        self.zone.tick(self.zone.now() + TICK, &mut self.events)?;
        for event in &self.events {
            match event.kind {
                EventKind::Hit { body, .. } => {
                    let effect =
                        effect_of(self.content.skills.name_of(event.skill).unwrap_or_default());
                    apply(&mut self.zone, &mut self.score, body.handle, effect)?;
                }
                EventKind::Wall { wall: GATE, .. } => self.score.blows_on_gate += 1,
                _ => {}
            }
        }
        self.act(rng)?;
        if self.score.blows_on_gate > 300 && self.is_gate_shut() {
            self.zone.remove_door(GATE)?;
        }
        self.respawn_dead()
    }

    /// Everybody but the gatehouse's guard heads for the gateway, and nobody walks through a wall.
    fn march(&mut self, rng: &mut Pcg32) -> Result<()> {
        self.actors.clear();
        self.actors.extend(self.zone.crowd().iter());
        for (handle, body) in self.actors.iter_mut().filter(|(_, it)| it.elevation < UPPER_FLOOR) {
            let step = |axis: usize| {
                body.position[axis] + (GATEWAY[axis] - body.position[axis]).clamp(-1.0, 1.0) * 0.08
            };
            let to = [0, 1].map(step).map(|along| along + rng.random_range(-0.25..0.25));
            let wall = self.zone.crowd().first_wall(&Line::new(body.position, to)?);
            body.position = wall.map_or(to, |wall| wall.position);
            self.zone.walk(*handle, body.position)?;
        }
        Ok(())
    }

    /// A tenth of the players use a skill on the nearest foe, or some attackers on the gate.
    fn act(&mut self, rng: &mut Pcg32) -> Result<()> {
        let skills = &self.content.skills;
        let eyesight = skills.get("eyesight").ok_or("no eyesight")?;
        self.actors.retain(|_| rng.random_ratio(1, 10));
        self.casts.clear();
        self.casts.extend(
            self.actors.iter().map(|(handle, body)| eyesight.at(body.position).caster(*handle)),
        );
        self.zone.batch(&self.casts, &mut self.batch)?;

        self.casts.clear();
        self.effects.clear();
        let is_gate_shut = self.is_gate_shut();
        for (&(caster, body), foes) in self.actors.iter().zip(&self.batch) {
            // A player aims at what is on the screen, which is late.
            let lag = Duration::from_millis(body.id % 200);
            let Some(foe) =
                foes.first().and_then(|foe| self.zone.crowd().get_rewound(foe.handle, lag))
            else {
                continue;
            };
            let name = SKILL_CHOICES[rng.random_range(0..SKILL_CHOICES.len())];
            let skill = skills.get(name).ok_or(name)?;
            let pose = Pose::new(body.position);
            let pose =
                if is_gate_shut && body.get_group(SIDE) == ATTACKERS && rng.random_ratio(1, 4) {
                    pose.toward(GATEWAY)
                } else {
                    pose.toward(foe.position).aim_elevation(foe.elevation)
                };
            let cast = skill.at(pose).caster(caster).rewind(lag).tag(body.id);
            if skill.takes_no_time() {
                self.casts.push(cast);
                self.effects.push(effect_of(name));
            } else {
                self.zone.start(cast)?;
            }
        }

        self.zone.batch(&self.casts, &mut self.batch)?;
        for (hits, &effect) in self.batch.iter().zip(&self.effects) {
            hits.iter()
                .try_for_each(|hit| apply(&mut self.zone, &mut self.score, hit.handle, effect))?;
        }
        Ok(())
    }

    /// Dead players lose their casts, and come back where they started.
    fn respawn_dead(&mut self) -> Result<()> {
        self.actors.clear();
        self.actors
            .extend(self.zone.crowd().iter().filter(|(_, body)| body.get_value(HEALTH) <= 0.0));
        for &(handle, body) in &self.actors {
            self.zone.cancel_by(handle);
            self.zone.remove(handle)?;
            self.zone.insert(self.content.spawns[body.id as usize - 1])?;
            self.score.fallen += 1;
        }
        Ok(())
    }
}

fn effect_of(skill: &str) -> f32 {
    match skill {
        "mend" | "banner" => 5.0,
        "volley" => -8.0,
        _ => -15.0,
    }
}

fn apply(zone: &mut Zone, score: &mut Score, body: Handle, effect: f32) -> Result<()> {
    score.hits += 1;
    let health = zone.crowd().get(body).map_or(0.0, |body| body.get_value(HEALTH));
    Ok(zone.set_value(body, HEALTH, (health + effect).min(100.0))?)
}
