//! A recording as bytes, and back.

use super::stored::{self, Bytes, ENVELOPE};
use super::{RecordingError, stored_skill};
use crate::snapshot::crowd::{restore_wall, save_wall};
use crate::snapshot::envelope::{SNAPSHOT, decode};
use crate::snapshot::error::{Flaw, ensure};
use crate::{
    Crowd, Flights, GroupKind, Handle, Layers, Map, Meaning, Skill, SkillSet, Snapshot, Triangle,
    ValueKind, limits,
};
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

/// A stretch of a zone's life, as [`Zone::recording`](crate::Zone::recording) has copied it. It
/// borrows nothing, so it can go to another thread. It needs the feature `snapshot`.
#[derive(Clone)]
pub struct Recording {
    pub(super) keyframe: Arc<Keyframe>,
    pub(super) parts: Vec<Part>,
}

/// A zone's state between two calls.
#[derive(Clone, Default)]
pub(super) struct Keyframe {
    pub now: Duration,
    pub crowd: Crowd,
    pub flights: Flights,
}

/// Encoded calls, and the skills and maps that they name by index.
#[derive(Clone, Default)]
pub(super) struct Part {
    pub calls: Vec<u8>,
    pub skills: Vec<Skill>,
    pub maps: Vec<Map>,
    /// The sets that the zone had meanwhile, which know the skills' names.
    pub sets: Vec<SkillSet>,
}

impl Part {
    pub fn clear(&mut self) {
        self.calls.clear();
        self.skills.clear();
        self.maps.clear();
        self.sets.clear();
    }
}

impl Recording {
    /// The bytes for a [`Playback`](crate::Playback) or for the `hitmask` command, which need no other
    /// file. `note` is yours, and comes back as it is. This takes about as long as a snapshot does.
    pub fn to_bytes(&self, note: &[u8]) -> Vec<u8> {
        let Keyframe { now, crowd, flights } = &*self.keyframe;
        let sets = Vec::from_iter(self.parts.iter().flat_map(|part| &part.sets).rev());
        let mut table = SkillTable::new(&sets);
        flights.state.casts.iter().for_each(|entry| _ = table.add(&entry.skill));
        let mut maps = vec![save_map(crowd.map())];
        let parts = self.parts.iter().map(|part| stored::Part {
            skills: part.skills.iter().map(|skill| table.add(skill)).collect(),
            maps: part
                .maps
                .iter()
                .map(|map| {
                    maps.push(save_map(map));
                    maps.len() as u32 - 1
                })
                .collect(),
            calls: Bytes(&part.calls),
        });
        let parts = parts.collect();

        let removed = Vec::from_iter(crowd.removed.handles());
        let names = table.stored.iter().map(|skill| skill.name.as_str());
        let named = Vec::from_iter(names.zip(table.skills.iter().copied()));
        let snapshot = Snapshot::save_with(crowd, flights, &named, &removed, &[]);
        let snapshot = snapshot.expect("every skill has a name, and no event is unread");
        let size = snapshot.len() + self.parts.iter().map(|part| part.calls.len()).sum::<usize>();
        let file = stored::File {
            note: Bytes(note),
            names: sets.iter().take(1).flat_map(|set| set.names()).map(save_name).collect(),
            skills: table.stored,
            maps,
            now: now.as_nanos() as u64,
            snapshot: Bytes(&snapshot),
            removed: removed.len() as u32,
            parts,
        };
        ENVELOPE.seal(&file, size + size / 16)
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording").field("starts", &self.keyframe.now).finish()
    }
}

/// The skills of a file, each once and with a name of its own.
struct SkillTable<'a> {
    /// The latest first.
    sets: &'a [&'a SkillSet],
    skills: Vec<&'a Skill>,
    stored: Vec<stored::Skill>,
    indices: HashMap<usize, u32>,
    /// The names that are given out, or that the latest set has.
    taken: HashSet<String>,
    /// For each name that was taken, the last number tried after it.
    suffixes: HashMap<String, u32>,
}

impl<'a> SkillTable<'a> {
    fn new(sets: &'a [&'a SkillSet]) -> Self {
        let latest = || sets.iter().take(1).flat_map(|set| set.named());
        let taken = latest().map(|(name, _)| name.into()).collect();
        let mut table = Self {
            sets,
            skills: Vec::new(),
            stored: Vec::new(),
            indices: HashMap::new(),
            taken,
            suffixes: HashMap::new(),
        };
        latest().for_each(|(_, skill)| _ = table.add(skill));
        table
    }

    fn add(&mut self, skill: &'a Skill) -> u32 {
        let address = |skill: &Skill| Arc::as_ptr(&skill.0) as usize;
        if let Some(&index) = self.indices.get(&address(skill)) {
            return index;
        }
        skill.0.then.iter().for_each(|then| _ = self.add(&then.skill));
        let name = self.name(skill);
        self.stored.push(stored_skill::save(name, skill, |next| self.indices[&address(next)]));
        self.skills.push(skill);
        *self.indices.entry(address(skill)).or_insert(self.skills.len() as u32 - 1)
    }

    /// A skill that a reload has replaced gets its name and a number.
    fn name(&mut self, skill: &Skill) -> String {
        let known = self.sets.iter().find_map(|set| set.name_of_skill(skill));
        let base = known.map_or_else(|| format!("skill_{}", skill.number()), str::to_owned);
        let is_latest = self.sets[0].get(&base).is_some_and(|it| it.is_same(skill));
        let mut name = base.clone();
        while !is_latest && !self.taken.insert(name.clone()) {
            let suffix = self.suffixes.entry(base.clone()).or_insert(1);
            *suffix += 1;
            name = format!("{base}_{suffix}");
        }
        name
    }
}

fn save_name((meaning, name): (Meaning, &str)) -> (u8, u64, &str) {
    match meaning {
        Meaning::Layer(layers) => (0, layers.bits(), name),
        Meaning::GroupKind(kind) => (1, kind.index() as u64, name),
        Meaning::Value(kind) => (2, kind.index() as u64, name),
        Meaning::WallLayer(layers) => (3, layers.bits(), name),
    }
}

fn restore_meaning(kind: u8, meaning: u64) -> Result<Meaning, Flaw> {
    let index = usize::try_from(meaning).unwrap_or(usize::MAX);
    Ok(match kind {
        0 => Meaning::Layer(Layers::from_bits(meaning)),
        1 => Meaning::GroupKind(GroupKind::nth(index)?),
        2 => Meaning::Value(ValueKind::nth(index)?),
        3 => Meaning::WallLayer(Layers::from_bits(meaning)),
        _ => return Err("a kind of name is out of range".into()),
    })
}

fn save_map(map: &Map) -> stored::Map {
    let mut triangles =
        Vec::from_iter(map.triangles().map(|it| (it.id, it.corners, it.layers.bits())));
    triangles.sort_by_key(|&(id, ..)| id);
    stored::Map {
        walls: map.walls().map(|wall| save_wall(&wall)).collect(),
        triangles,
        clearance: map.clearance(),
    }
}

fn restore_map(stored::Map { walls, triangles, clearance }: &stored::Map) -> Result<Map, Flaw> {
    let triangle =
        |&(id, corners, layers)| Triangle { id, corners, layers: Layers::from_bits(layers) };
    Ok(Map::new(walls.iter().map(restore_wall))?
        .with_mesh(triangles.iter().map(triangle), *clearance)?)
}

/// A recording that has been read and checked, but for its calls.
pub(super) struct Contents {
    pub note: Vec<u8>,
    pub skills: SkillSet,
    pub keyframe: Keyframe,
    /// The removed bodies that the keyframe's crowd remembers, in the order of removal.
    pub removed: Vec<Handle>,
    pub parts: Vec<Part>,
}

impl Contents {
    pub fn read(bytes: &[u8]) -> Result<Self, RecordingError> {
        if bytes.starts_with(SNAPSHOT.magic) {
            return Err(RecordingError::Snapshot);
        }
        let (_, contents) = ENVELOPE.open(bytes).map_err(RecordingError::of_envelope)?;
        Ok(Self::restore(&decode(contents)?)?)
    }

    fn restore(file: &stored::File) -> Result<Self, Flaw> {
        let (set, skills) = restore_skills(file)?;
        let maps = file.maps.iter().map(restore_map).collect::<Result<Vec<_>, _>>()?;
        let map = maps.first().ok_or("it has no map")?;
        let named = Vec::from_iter(set.named());
        let restored = Snapshot::read(file.snapshot.0).and_then(|it| it.restore_with(map, &named));
        let (crowd, flights, mut removed) =
            restored.map_err(|error| Flaw(format!("at its start, {error}")))?;
        removed.truncate(file.removed as usize);
        let now = Duration::from_nanos(file.now);
        ensure(now <= limits::TIME, "its time is out of range")?;

        fn pick<T: Clone>(all: &[T], indices: &[u32]) -> Result<Vec<T>, Flaw> {
            let picked = indices.iter().map(|&index| all.get(index as usize).cloned());
            Ok(picked
                .collect::<Option<_>>()
                .ok_or("it names a skill or a map that it does not hold")?)
        }
        let part = |part: &stored::Part| {
            Ok(Part {
                calls: part.calls.0.into(),
                skills: pick(&skills, &part.skills)?,
                maps: pick(&maps, &part.maps)?,
                sets: Vec::new(),
            })
        };
        Ok(Self {
            note: file.note.0.into(),
            keyframe: Keyframe { now, crowd, flights },
            removed,
            parts: file.parts.iter().map(part).collect::<Result<_, Flaw>>()?,
            skills: set,
        })
    }
}

/// Events name a skill by its number, so one that shares its number with another gets a free one.
fn restore_skills(file: &stored::File) -> Result<(SkillSet, Vec<Skill>), Flaw> {
    let mut set = SkillSet::new();
    for &(kind, meaning, name) in &file.names {
        set.set_name(restore_meaning(kind, meaning)?, name);
    }
    let mut skills = Vec::new();
    let mut spare_numbers = (0..=u32::MAX).rev();
    for stored in &file.skills {
        ensure(set.get(&stored.name).is_none(), "two skills have one name")?;
        let builder = stored_skill::restore(stored, &skills)?;
        let mut numbers = std::iter::once(builder.set.number).chain(&mut spare_numbers);
        let number = numbers.find(|&number| set.name_of(number).is_none()).unwrap_or(0);
        let skill = builder.number(number).build()?;
        set.insert(stored.name.clone(), skill.clone());
        skills.push(skill);
    }
    Ok((set, skills))
}
