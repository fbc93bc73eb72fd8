//! Any life of a zone that records, with reloads and rollbacks: the playback has the same events, and
//! ends with the same bodies.
#![no_main]

mod recipe;
mod spell;

use arbitrary::Arbitrary;
use hitmask::{
    Answer, Body, Cast, CastHandle, Event, EventKind, GroupKind, Handle, Hits, Layers, Map,
    Playback, Pose, Skill, SkillSet, Step, Triangle, ValueKind, Wall, Zone,
};
use recipe::{MeshRecipe, Number, Point, WallRecipe, point};
use spell::{Spell, ms, nth};
use std::sync::LazyLock;
use std::time::Duration;

#[derive(Arbitrary, Debug)]
enum Call {
    Insert(Point, Number, u8),
    Remove(u8),
    Walk(u8, Point),
    WalkAll(Point),
    Teleport(u8, Point),
    Describe(u8, [u8; 3], [Number; 3]),
    Parts(u8, Vec<[Number; 3]>),
    Map(Vec<WallRecipe>, MeshRecipe),
    AddDoor(WallRecipe),
    RemoveDoor(u8),
    KeepHistory(u8),
    Reload(u8, Spell),
    Ask(Aim),
    Start(Aim),
    Steer(u8, Point),
    Attach(u8, Option<u8>),
    PutOut(u8, u8),
    Cancel(u8),
    CancelBy(u8),
    /// The callback's answers repeat. Without any, there is no callback.
    Tick(u8, Vec<u8>),
    Save,
    RollBack,
}

#[derive(Arbitrary, Debug)]
struct Aim {
    skill: u8,
    caster: u8,
    target: u8,
    from_and_to: [Point; 2],
    lag: Option<u8>,
}

impl Aim {
    fn cast<'a>(&self, skill: &'a Skill, bodies: &[Handle]) -> Cast<'a> {
        let [from, to] = self.from_and_to.map(point);
        let cast = skill.at(Pose::new(from).toward(to));
        let cast = cast.caster(nth(bodies, self.caster)).target(nth(bodies, self.target));
        self.lag.map_or(cast, |lag| cast.rewind(ms(lag)))
    }
}

/// A room with a ramp, so that even a short input has something to bounce off.
static ROOM: LazyLock<Map> = LazyLock::new(|| {
    let corners = [[-4.0, -4.0], [24.0, -4.0], [24.0, 20.0], [-4.0, 20.0], [-4.0, -4.0]];
    let ramp = Triangle::new(9, [[10.0, -4.0, -1.0], [10.0, 9.0, -1.0], [16.0, 2.0, 3.0]]);
    Map::new(Wall::polyline(1, corners)).unwrap().with_mesh([ramp], 0.5).unwrap()
});

/// What the caller remembers, and takes back with a rollback.
#[derive(Clone, Default)]
struct Memory {
    /// Stale handles stay.
    bodies: Vec<Handle>,
    casts: Vec<CastHandle>,
    ticks: Vec<Vec<Outcome>>,
}

/// An event without its handles, which a playback gives anew: the time, the place, the copy and the id.
type Outcome = (Duration, [f32; 2], u32, Option<u64>);

fn outcomes(events: &[Event]) -> Vec<Outcome> {
    let id = |event: &Event| match event.kind {
        EventKind::Hit { body, .. } | EventKind::Exit { body, .. } => Some(body.id),
        EventKind::Wall { wall, .. } => Some(wall),
        _ => None,
    };
    events.iter().map(|event| (event.time, event.position, event.copy, id(event))).collect()
}

#[derive(Default)]
struct World {
    zone: Zone,
    memory: Memory,
    saved: Option<(Zone, Memory)>,
}

fn skill_name(which: u8) -> &'static str {
    nth(&["a", "b"], which)
}

impl World {
    fn new(skill: Skill) -> Self {
        let mut zone = Zone::new(SkillSet::from_iter([("a", skill)]));
        zone.set_map(ROOM.clone());
        let mut bodies = Vec::new();
        for id in 0..12_u8 {
            let body = Body::new(id.into(), [id % 4, id / 4].map(|place| 5.0 * f32::from(place)));
            let body = zone.insert(body.radius(1.0).layers(Layers::from_bits(id.into()))).unwrap();
            zone.set_group(body, GroupKind::ALL[0], (id % 3).into()).unwrap();
            zone.set_value(body, ValueKind::ALL[0], id.into()).unwrap();
            bodies.push(body);
        }
        Self { zone, memory: Memory { bodies, ..Memory::default() }, saved: None }
    }

    /// `None` is a call that was refused, which the recording must bear too.
    fn make(&mut self, call: Call) -> Option<()> {
        let Self { zone, memory, saved } = self;
        let Memory { bodies, casts, ticks } = memory;
        let cast = |which| (!casts.is_empty()).then(|| nth(casts, which));
        match call {
            Call::Insert(at, radius, layers) => {
                let body = Body::new(bodies.len() as u64, point(at)).radius(radius.get());
                bodies.push(zone.insert(body.layers(Layers::from_bits(layers.into()))).ok()?);
            }
            Call::Remove(body) => _ = zone.remove(nth(bodies, body)),
            Call::Walk(body, to) => zone.walk(nth(bodies, body), point(to)).ok()?,
            Call::WalkAll(by) => {
                let moved = |&body: &Handle| {
                    let from = zone.crowd().get(body).map_or([0.0; 2], |body| body.position);
                    [0, 1].map(|axis| from[axis] + by[axis].get())
                };
                let positions = Vec::from_iter(bodies.iter().map(moved));
                zone.walk_columns(bodies, &positions).ok()?;
            }
            Call::Teleport(body, to) => zone.teleport(nth(bodies, body), point(to)).ok()?,
            Call::Describe(body, [kind, group, layers], [value, elevation, facing]) => {
                let body = nth(bodies, body);
                zone.set_layers(body, Layers::from_bits(layers.into())).ok()?;
                zone.set_group(body, nth(GroupKind::ALL, kind), (group % 4).into()).ok()?;
                zone.set_value(body, nth(ValueKind::ALL, kind), value.get()).ok()?;
                zone.set_facings_deg(&[body], &[facing.get()]).ok()?;
                zone.set_elevation(body, elevation.get()).ok()?;
            }
            Call::Parts(body, parts) => {
                let parts = Vec::from_iter(parts.iter().map(|part| part.map(Number::get)));
                zone.set_parts(nth(bodies, body), &parts).ok()?;
            }
            Call::Map(walls, mesh) => {
                let map = Map::new(walls.iter().map(WallRecipe::build)).ok()?;
                zone.set_map(mesh.add_to(&map).ok()?);
            }
            Call::AddDoor(door) => zone.add_door(door.build()).ok()?,
            Call::RemoveDoor(id) => zone.remove_door(id.into()).ok()?,
            Call::KeepHistory(length) => zone.keep_history(ms(length)).unwrap(),
            Call::Reload(which, spell) => {
                let mut skills = zone.skills().clone();
                skills.insert(skill_name(which), spell.build().ok()?);
                zone.reload(skills);
            }
            Call::Ask(aim) => {
                let skill = zone.skill(skill_name(aim.skill)).ok()?;
                zone.hits(aim.cast(&skill, bodies), &mut Hits::new()).ok()?;
            }
            Call::Start(aim) => {
                let skill = zone.skill(skill_name(aim.skill)).ok()?;
                casts.push(zone.start(aim.cast(&skill, bodies)).ok()?);
            }
            Call::Steer(which, direction) => zone.steer(cast(which)?, point(direction)).ok()?,
            Call::Attach(which, owner) => {
                zone.attach(cast(which)?, owner.map(|owner| nth(bodies, owner))).ok()?
            }
            Call::PutOut(which, body) => _ = zone.put_out(cast(which)?, nth(bodies, body)),
            Call::Cancel(which) => zone.cancel(cast(which)?).ok()?,
            Call::CancelBy(body) => _ = zone.cancel_by(nth(bodies, body)),
            Call::Tick(length, answers) => {
                use Answer::{Hit, HitAndStop, Pass, Stop};
                let (now, mut events) = (zone.now() + ms(length), Vec::new());
                if answers.is_empty() {
                    zone.tick(now, &mut events).unwrap();
                } else {
                    let all = answers.iter().map(|&it| nth(&[Hit, Pass, Stop, HitAndStop], it));
                    let mut all = all.cycle();
                    zone.tick_with(now, &mut events, |_, _| all.next().unwrap()).unwrap();
                }
                // Copies and started skills can be steered and cancelled too.
                casts.extend(zone.flights().iter().map(|flight| flight.cast).take(4));
                ticks.push(outcomes(&events));
            }
            Call::Save => *saved = Some((zone.clone(), memory.clone())),
            Call::RollBack => {
                let (old_zone, old_memory) = saved.as_ref()?;
                zone.clone_from(old_zone);
                memory.clone_from(old_memory);
            }
        }
        Some(())
    }

    fn check_playback(&self) {
        let mut playback = Playback::open(&self.zone.recording().unwrap().to_bytes(b"")).unwrap();
        let (ticks, mut played) = (&self.memory.ticks, Vec::new());
        while let Some(step) = playback.step().unwrap() {
            if step == Step::Ticked {
                played.push(outcomes(playback.events()));
            }
        }
        assert_eq!(played, ticks[ticks.len() - played.len()..]);
        assert_eq!(playback.divergence(), None);
        let bodies = |zone: &Zone| Vec::from_iter(zone.crowd().iter().map(|(_, body)| body));
        assert_eq!(bodies(playback.zone()), bodies(&self.zone));
    }
}

/// The length of the recording, the first skill and its cast, and the calls that follow.
type Input = (u8, Spell, Aim, Vec<Call>);

libfuzzer_sys::fuzz_target!(|input: Input| {
    let (length, spell, aim, calls) = input;
    let Ok(skill) = spell.build() else { return };
    let mut world = World::new(skill);
    // A short recording starts at a keyframe with casts in flight.
    world.zone.record(ms(1) + 4 * ms(length));
    let first = Call::Start(Aim { skill: 0, ..aim });
    let last = [50, 200, 90].map(|length| Call::Tick(length, Vec::new()));
    for call in [first].into_iter().chain(calls.into_iter().take(40)).chain(last) {
        world.make(call);
        let counters = world.zone.counters();
        if counters.casts + counters.events > 500 {
            break;
        }
    }
    world.check_playback();
});
