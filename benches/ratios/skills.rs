//! Composed skills against plain ones that do the same work, among the bodies of `front`.

use crate::pair::{compare, timed};
use hitmask::{
    Event, EventKind, Handle, Pose, Rehit, Shape, Skill, SkillBuilder, Targeting, Trigger, Zone,
};
use hitmask_scenes::{Frame, Scene, Simulation, TICK};
use std::time::Duration;

const CASTERS_A_TICK: usize = 100;
/// Longer than any of these skills lasts.
const WARM_UP_TICKS: usize = 20;

/// A crowd in which one skill is cast. Only starting and flying the casts is timed.
struct Arena {
    skill: Skill,
    /// Each caster starts one cast for each of these turns of its facing.
    turns_deg: &'static [f32],
    simulation: Simulation,
    frame: Frame,
    zone: Zone,
    handles: Vec<Handle>,

    events: Vec<Event>,
}

impl Arena {
    /// Also says how many hits the warm-up had.
    fn new(skill: SkillBuilder, turns_deg: &'static [f32]) -> (Self, usize) {
        Self::in_scene("front", skill, turns_deg)
    }

    fn in_scene(name: &str, skill: SkillBuilder, turns_deg: &'static [f32]) -> (Self, usize) {
        let scene = Scene { casts: CASTERS_A_TICK, ..Scene::named(name).unwrap() };
        let simulation = Simulation::new(&scene, 1).unwrap();
        let mut zone = Zone::default();
        let insert = |body: &hitmask_scenes::Body| zone.insert(body.into()).unwrap();
        let handles = simulation.bodies().iter().map(insert).collect();
        let skill = skill.build().unwrap();
        let mut arena = Self {
            skill,
            turns_deg,
            simulation,
            frame: Frame::default(),
            zone,
            handles,
            events: Vec::new(),
        };
        let hits_of_tick = |_| {
            arena.tick();
            arena.events.iter().filter(|event| matches!(event.kind, EventKind::Hit { .. })).count()
        };
        let hits = (0..WARM_UP_TICKS).map(hits_of_tick).sum();
        (arena, hits)
    }

    fn tick(&mut self) -> Duration {
        let Self { skill, frame, zone, handles, events, .. } = self;
        self.simulation.advance(frame);
        frame
            .moves
            .iter()
            .for_each(|step| zone.walk(handles[step.body as usize], step.position).unwrap());
        frame.update_bodies(zone, handles).unwrap();
        let mut casts = Vec::new();
        for cast in &frame.casts {
            let facing_deg = cast.facing[1].atan2(cast.facing[0]).to_degrees();
            let caster = handles[cast.caster.unwrap() as usize];
            let pose = |turn| Pose::new(cast.position).facing_deg(facing_deg + turn);
            casts.extend(self.turns_deg.iter().map(|turn| skill.at(pose(turn)).caster(caster)));
        }
        timed(|| {
            casts.iter().for_each(|&cast| _ = zone.start(cast).unwrap());
            zone.tick(zone.now() + TICK, events).unwrap();
        })
    }
}

/// Returns the ratio of their hits.
fn race(label: &str, [(mut job, hits), (mut yardstick, other_hits)]: [(Arena, usize); 2]) -> f64 {
    let hits = hits as f64 / other_hits as f64;
    let label = format!("{label}, with {hits:.2}× the hits");
    compare(&label, &mut || job.tick(), &mut || yardstick.tick());
    hits
}

pub fn fans() {
    let first_only = Targeting::new().max_targets(1);
    let arrow = || Skill::straight(Shape::circle(0.5).unwrap(), 60.0, 40.0).targeting(first_only);
    let fan = Arena::new(arrow().copies(5).copy_first_deg(-20.0).copy_turn_deg(10.0), &[0.0]);
    let five = Arena::new(arrow(), &[-20.0, -10.0, 0.0, 10.0, 20.0]);
    let hits = race("a fan of five copies / five casts", [fan, five]);
    assert!((0.99..1.01).contains(&hits), "both are the same arrows");
}

pub fn swings() {
    const REACH: f32 = 12.0;
    const SECONDS: f32 = 0.3;
    let sector = |angle_deg| Shape::sector(REACH, angle_deg).unwrap();
    let swing = || Arena::new(Skill::swing(sector(30.0), 90.0, 90.0 / SECONDS), &[-45.0]);
    let wave = Arena::new(Skill::expanding(sector(120.0), REACH / SECONDS), &[0.0]);
    let hits = race("a swing / a sector that expands over the same ground", [swing(), wave]);
    // The swing meets its bodies sooner, and so is ahead when the warm-up ends.
    assert!((0.9..1.2).contains(&hits), "both cover the same ground");
    // As far as the swing's tip goes.
    let range = REACH * std::f32::consts::FRAC_PI_2;
    let thrust = Arena::new(Skill::straight(sector(30.0), range / SECONDS, range), &[0.0]);
    race("a swing / its sector flying straight", [swing(), thrust]);
    let whirl = Arena::new(Skill::swing(sector(30.0), 3_600.0, 3_600.0 / SECONDS), &[0.0]);
    race("ten whole turns in that time / that swing", [whirl, swing()]);
}

pub fn pulses() {
    const INTERVAL: Duration = Duration::from_millis(100);
    let ball = || Shape::circle(2.5).unwrap();
    let shot = || Skill::straight(ball(), 40.0, 34.0);
    for scene in ["dungeon", "front", "continent"] {
        let arena = |skill| Arena::in_scene(scene, skill, &[0.0]);
        let (mut pulsed, _) = arena(shot().intervals([INTERVAL]).rehit(Rehit::Always));
        let (mut plain, _) = arena(shot());
        // As many tests of the same shape, which stands in a row along the same line.
        let (mut row, _) =
            arena(Skill::still(ball()).copies(9).copy_every(INTERVAL).copy_forward(4.0));
        let label = format!("a pulsing shot / a plain shot and its pulses, in `{scene}`");
        compare(&label, &mut || pulsed.tick(), &mut || plain.tick() + row.tick());
    }
    let arena = |skill| Arena::new(skill, &[0.0]);
    race(
        "a shot that hits at each new contact / once",
        [arena(shot().rehit(Rehit::Always)), arena(shot())],
    );
    let blast = Skill::still(ball()).build().unwrap();
    let orb = Skill::lob(40.0, 34.0).intervals([INTERVAL]).then(
        Trigger::Interval,
        &blast,
        Duration::ZERO,
    );
    let row = Skill::still(ball()).copies(8).copy_every(INTERVAL).copy_forward(4.0);
    race("an orb that sheds blasts / a row of copies", [arena(orb), arena(row)]);
}
