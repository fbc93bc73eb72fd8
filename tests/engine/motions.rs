//! Swings, changing speeds, fronts that close in or follow, bounces and swept auras, each against
//! fine steps among bodies that walk and turn.

use crate::chance::{Chance, exact_backends, property};
use crate::plain::Actor;
use crate::plain::figure::{Figure, Placed, Point, angle_between, apart, bearing, between, turned};
use crate::stage::{bare, ms};
use hitmask::{
    Anchor, Backend, Crowd, Event, EventKind, Flights, Follow, Map, Pose, Shape, Skill,
    SkillBuilder, Targeting, Wall,
};
use std::cell::Cell;
use std::time::Duration;

const SECONDS: f64 = 0.6;
const STEPS: u32 = 900;

/// Half the side of the room in which shots bounce.
const ROOM: f32 = 14.0;

/// Each body at each tick. Body 0 is the caster, and body 1 a target that no shot gets to.
struct Tracks {
    crowd: Crowd,
    ticks: Vec<Vec<Actor>>,
    tick_ms: u64,
    centre: [f32; 2],
}

impl Tracks {
    fn new(chance: &mut Chance, centre: [f32; 2]) -> Self {
        let (mut crowd, tick_ms) = (Crowd::new(), chance.pick(&[7, 50, 120, 700]));
        let spawn = |id| {
            let body = chance.full_body(id, centre, if id == 0 { 1.0 } else { ROOM - 1.0 });
            let parts = if chance.one_in(6) { chance.parts() } else { Vec::new() };
            Actor::insert(&mut crowd, body.radius(body.radius + 0.1), parts)
        };
        let mut ticks: Vec<Vec<_>> = vec![(0..24).map(spawn).collect()];
        ticks[0][1].body.position = [centre[0] + 90.0, centre[1] + 60.0];
        crowd.teleport(ticks[0][1].handle, ticks[0][1].body.position).unwrap();
        for _ in 0..700_u64.div_ceil(tick_ms) {
            let mut next = ticks.last().unwrap().clone();
            for Actor { body, .. } in &mut next {
                let pace = [0.03, 0.09, 0.0][body.id as usize % 3] * tick_ms.min(120) as f32;
                let to = chance.near(body.position, pace);
                let inside = |i: usize| to[i].clamp(centre[i] - ROOM + 1.0, centre[i] + ROOM - 1.0);
                body.position = if body.id == 1 { to } else { [0, 1].map(inside) };
                body.facing_deg +=
                    chance.within(-9.0, 9.0) * pace * if body.id == 0 { 5.0 } else { 1.0 };
            }
            ticks.push(next);
        }
        Self { crowd, ticks, tick_ms, centre }
    }

    /// The tick in which a time falls, and how much of it has passed by then.
    fn tick_at(&self, time: f64) -> (usize, f64) {
        let ticks = time * 1e3 / self.tick_ms as f64;
        let tick = ((ticks - 1e-9).ceil() as usize).max(1);
        (tick, ticks - (tick - 1) as f64)
    }

    fn discs(&self, id: usize, time: f64) -> impl Iterator<Item = (Point, f64)> {
        let (tick, share) = self.tick_at(time);
        let ends = self.ticks[tick - 1][id].discs().zip(self.ticks[tick][id].discs());
        ends.map(move |((from, radius), (to, _))| (between(from, to, share), radius))
    }

    fn position(&self, id: usize, time: f64) -> Point {
        self.discs(id, time).next().unwrap().0
    }

    fn facing_deg(&self, id: usize, time: f64) -> f64 {
        let (tick, share) = self.tick_at(time);
        let [from, to] =
            [tick - 1, tick].map(|tick| f64::from(self.ticks[tick][id].body.facing_deg));
        from + (to - from) * share
    }

    fn fly(&self, motion: &Motion, targeting: Targeting, backend: Backend) -> Vec<Event> {
        let (mut crowd, mut flights) = (self.crowd.clone(), Flights::new());
        crowd.set_backend(backend).unwrap();
        let [x, y] = self.centre;
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
        let room = Wall::polyline(1, corners.map(|[a, b]| [x + a * ROOM, y + b * ROOM]));
        crowd.set_map(Map::new(room).unwrap());
        let skill = motion.skill.clone().targeting(targeting.walls_block(motion.bounces));
        let (skill, [caster, target]) =
            (skill.build().unwrap(), [0, 1].map(|id| &self.ticks[0][id]));
        let cast = skill.at(motion.pose).caster(caster.handle).target(target.handle);
        flights.start(motion.launch, cast.scale(motion.scale)).unwrap();
        let (mut all, mut events) = (Vec::new(), Vec::new());
        for (tick, actors) in (0..).zip(&self.ticks) {
            for Actor { handle, body, .. } in actors {
                crowd.walk(*handle, body.position).unwrap();
                crowd.set_facing_deg(*handle, body.facing_deg).unwrap();
            }
            flights.tick(&mut crowd, ms(self.tick_ms * tick), &mut events).unwrap();
            all.append(&mut events);
        }
        assert!(flights.is_empty() && all.is_sorted_by_key(|event| event.time));
        all
    }
}

/// A skill, and where its shape should be so long after its launch.
struct Motion<'a> {
    skill: SkillBuilder,
    pose: Pose,
    scale: f32,
    launch: Duration,
    bounces: bool,
    is_moving: bool,
    lasts: f64,
    /// How far the library may be off.
    band: f64,
    shape: Box<dyn Fn(f64) -> Placed + 'a>,
}

/// What all motions start from.
#[derive(Clone, Copy)]
struct Setting<'a> {
    tracks: &'a Tracks,
    facing_deg: f32,
    scale: f32,
    launch: Duration,
    follows: bool,
    /// Whether, if it follows, it takes the facing too.
    turns: bool,
}

impl<'a> Setting<'a> {
    fn new(chance: &mut Chance, tracks: &'a Tracks) -> Self {
        let launch = Duration::from_micros(chance.pick(&[0, 1]) * chance.below(90_000) as u64);
        let (facing_deg, scale) = (chance.degrees(), chance.pick(&[1.0, 1.0, 0.6, 1.5]));
        Self { tracks, facing_deg, scale, launch, follows: false, turns: chance.one_in(2) }
    }

    /// The figure where the cast is, so long after the launch.
    fn place(self, figure: Figure, time: f64) -> Placed {
        let origin = match self.follows {
            true => self.tracks.position(0, self.launch.as_secs_f64() + time),
            false => self.tracks.centre.map(f64::from),
        };
        let facing_deg = match self.follows && self.turns {
            true => self.tracks.facing_deg(0, self.launch.as_secs_f64() + time),
            false => self.facing_deg.into(),
        };
        Placed { figure, origin, facing_deg, scale: self.scale.into() }
    }

    fn motion(
        self,
        skill: SkillBuilder,
        [lasts, band]: [f64; 2],
        shape: impl Fn(f64) -> Placed + 'a,
    ) -> Motion<'a> {
        let Self { tracks, facing_deg, scale, launch, follows, turns } = self;
        let follow = if turns { Follow::Facing } else { Follow::Position };
        let skill = if follows { skill.at(Anchor::Caster).follow(follow) } else { skill };
        let pose = Pose::new(tracks.centre).facing_deg(facing_deg);
        Motion {
            skill,
            pose,
            scale,
            launch,
            bounces: false,
            is_moving: true,
            lasts,
            band,
            shape: Box::new(shape),
        }
    }
}

fn swing<'a>(chance: &mut Chance, setting: Setting<'a>) -> Motion<'a> {
    let (setting, figure) =
        (Setting { follows: chance.one_in(2), ..setting }, Figure::any(chance, 12.0));
    let degrees = chance.pick(&[20.0, 90.0, 131.0, 360.0, 700.0]) * chance.pick(&[1.0, -1.0]);
    let speed = f32::abs(degrees) / chance.pick(&[0.55, 0.2, 0.003]);
    let (lasts, band) = (f64::from(degrees.abs()) / f64::from(speed), 1e-3 * figure.reach());
    let skill = Skill::swing(figure.shape(), degrees, speed);
    setting.motion(skill, [lasts, band * f64::from(setting.scale)], move |time| {
        let placed = setting.place(figure, time);
        Placed { facing_deg: placed.facing_deg + f64::from(degrees) * time / lasts, ..placed }
    })
}

fn front<'a>(chance: &mut Chance, setting: Setting<'a>) -> Motion<'a> {
    let (setting, closes_in) = (Setting { follows: chance.one_in(2), ..setting }, chance.one_in(2));
    let (inner, outer) = (chance.pick(&[0.0, 3.0]), chance.within(6.0, 14.0));
    let (angle_deg, speed) = (chance.pick(&[360.0, 70.0, 250.0]), chance.pick(&[40.0, 900.0]));
    let shape = Figure::Round { inner, outer, angle_deg }.shape();
    let skill = if closes_in { Skill::contracting } else { Skill::expanding };
    let lasts = f64::from((outer - inner) * setting.scale) / f64::from(speed);
    let band = if setting.follows { 1e-3 } else { 1e-5 } * f64::from(outer * setting.scale + 9.0);
    setting.motion(skill(shape, speed), [lasts, band], move |time| {
        let share = if closes_in { 1.0 - time / lasts } else { time / lasts };
        let radius = inner + (outer - inner) * share.clamp(0.0, 1.0) as f32;
        setting.place(Figure::Round { inner: radius, outer: radius, angle_deg }, time)
    })
}

fn swept_aura<'a>(chance: &mut Chance, setting: Setting<'a>) -> Motion<'a> {
    let setting = Setting { follows: chance.one_in(2), launch: Duration::ZERO, ..setting };
    let figure = Figure::any(chance, 9.0);
    let skill = Skill::still(figure.shape()).duration(ms(590));
    let band = if setting.follows && setting.turns {
        1e-3 * figure.reach() * f64::from(setting.scale) + 1e-3
    } else {
        1e-5 * 25.0
    };
    let motion = setting.motion(skill, [0.59, band], move |time| setting.place(figure, time));
    Motion { is_moving: false, ..motion }
}

fn tether<'a>(chance: &mut Chance, setting: Setting<'a>) -> Motion<'a> {
    let setting = Setting { follows: true, launch: Duration::ZERO, scale: 1.0, ..setting };
    let width = chance.size(3.0);
    let skill =
        Skill::still(Shape::rect_to_aim(width, 0.0).unwrap()).to(Anchor::Target).duration(ms(590));
    let motion = setting.motion(skill, [0.59, 1e-3 * 120.0], move |time| {
        let [from, to] = [0, 1].map(|id| setting.tracks.position(id, time));
        let figure = Figure::Bar { length: apart(from, to) as f32, width, back: 0.0 };
        Placed { facing_deg: bearing(from, to), ..setting.place(figure, time) }
    });
    Motion { is_moving: false, ..motion }
}

/// A shot's first and last speed, and the rate of the change.
#[derive(Clone, Copy)]
struct Pace([f32; 3]);

impl Pace {
    fn any(chance: &mut Chance) -> Self {
        Self(chance.pick(&[
            [0.0, 200.0, 250.0],
            [10.0, 70.0, 400.0],
            [120.0, 50.0, 500.0],
            [80.0, 0.0, 200.0],
            [90.0, 90.0, 1.0],
        ]))
    }

    fn distance(self, time: f64) -> f64 {
        let [first, last, rate] = self.0.map(f64::from);
        let changing = time.min((last - first).abs() / rate);
        let gained = rate.copysign(last - first) * changing * changing / 2.0;
        first * changing + gained + last * (time - changing)
    }

    /// Until the range is flown, or the shot is at rest.
    fn lasts(self, range: f32) -> f64 {
        let (goal, mut times) = (self.distance(SECONDS).min(range.into()), [0.0, SECONDS]);
        for _ in 0..50 {
            let middle = (times[0] + times[1]) / 2.0;
            times[usize::from(self.distance(middle) >= goal)] = middle;
        }
        times[1]
    }

    fn onto(self, skill: SkillBuilder) -> SkillBuilder {
        skill.acceleration(self.0[2], self.0[1])
    }
}

fn changing_speed<'a>(chance: &mut Chance, setting: Setting<'a>) -> Motion<'a> {
    let (pace, widens, figure) = (Pace::any(chance), chance.one_in(3), Figure::any(chance, 5.0));
    let skill = match widens {
        true => Skill::straight(Figure::circle(1.0).shape(), pace.0[0], 20.0).end_radius(5.0),
        false => Skill::straight(figure.shape(), pace.0[0], 20.0),
    };
    setting.motion(pace.onto(skill), [pace.lasts(20.0), 1e-3 * 20.0], move |time| {
        let flown = pace.distance(time);
        let figure = if widens { Figure::circle(1.0 + flown as f32 / 5.0) } else { figure };
        let (placed, way) =
            (setting.place(figure, time), turned([flown, 0.0], setting.facing_deg.into()));
        Placed { origin: [0, 1].map(|i| placed.origin[i] + way[i]), ..placed }
    })
}

fn homing<'a>(chance: &mut Chance, setting: Setting<'a>) -> Motion<'a> {
    let (pace, figure) = (Pace::any(chance), Figure::any(chance, 5.0));
    let skill = pace.onto(Skill::homing(figure.shape(), pace.0[0], 20.0).hits_path(true));
    let (Setting { tracks, .. }, launch) = (setting, setting.launch.as_secs_f64());
    // Where it is at the start of each tick, how far it has come by then, and where it heads.
    let (mut at, mut turns) = (tracks.centre.map(f64::from), Vec::new());
    for (tick, actors) in tracks.ticks.iter().enumerate() {
        let flown =
            |tick| pace.distance((tick as f64 * tracks.tick_ms as f64 / 1e3 - launch).max(0.0));
        let heading = turned([1.0, 0.0], bearing(at, actors[1].centre()));
        let before = flown(tick.saturating_sub(1));
        turns.push((at, before, heading));
        at = [0, 1].map(|i| at[i] + heading[i] * (flown(tick) - before));
    }
    setting.motion(skill, [pace.lasts(20.0), 1e-3 * 20.0], move |time| {
        let tick = if launch + time == 0.0 { 0 } else { tracks.tick_at(launch + time).0 };
        let (at, flown, heading) = turns[tick];
        let origin = [0, 1].map(|i| at[i] + heading[i] * (pace.distance(time) - flown));
        Placed { origin, facing_deg: bearing([0.0; 2], heading), ..setting.place(figure, time) }
    })
}

/// In a square room, a shot's way is a straight one that is folded.
fn bouncing<'a>(chance: &mut Chance, setting: Setting<'a>) -> Motion<'a> {
    let pace = Pace(chance.pick(&[[200.0, 200.0, 1.0], [20.0, 400.0, 900.0], [9e3, 9e3, 1.0]]));
    let figure = Figure::any(chance, 3.0);
    let skill = pace.onto(Skill::straight(figure.shape(), pace.0[0], 90.0).bounces(20));
    let band = if pace.0[0] == pace.0[1] { 1e-5 } else { 1e-3 } * 100.0;
    let motion = setting.motion(skill, [pace.lasts(90.0), band], move |time| {
        let (placed, room) = (setting.place(figure, time), f64::from(ROOM));
        let heading = turned([1.0, 0.0], placed.facing_deg);
        let folded =
            heading.map(|share| (share * pace.distance(time) + room).rem_euclid(4.0 * room));
        let origin = [0, 1].map(|i| placed.origin[i] + room - (folded[i] - 2.0 * room).abs());
        let heading = [0, 1].map(|i| if folded[i] < 2.0 * room { heading[i] } else { -heading[i] });
        Placed { origin, facing_deg: bearing([0.0; 2], heading), ..placed }
    });
    Motion { bounces: true, ..motion }
}

fn hits(events: &[Event]) -> impl Iterator<Item = (usize, &Event)> {
    events.iter().filter_map(|event| match event.kind {
        EventKind::Hit { body, .. } => Some((body.id as usize, event)),
        _ => None,
    })
}

/// Each body is hit once, when it touches the shape, and is never inside it before.
fn hold_against_steps(tracks: &Tracks, motion: &Motion, events: &[Event]) {
    let (launch, band) = (motion.launch.as_secs_f64(), motion.band);
    let since_launch = |event: &Event| event.time.as_secs_f64() - launch;
    let end = events.last().unwrap();
    assert!((since_launch(end) - motion.lasts).abs() < 1e-6, "{end:?}: {:?}", motion.skill);
    // Events are placed in `f32`.
    let grain = f64::from(tracks.centre[0].abs() * 2.0 * f32::EPSILON) + 1e-5;
    // A still shape ends where its body stands at the tick.
    for event in &events[..events.len() - usize::from(!motion.is_moving)] {
        let off = apart(event.position.map(f64::from), (motion.shape)(since_launch(event)).origin);
        assert!(off <= band + grain, "{event:?} is {off} off: {:?}", motion.skill);
    }
    // A bounce turns the shape at once, so close to a wall either facing may be right.
    let is_turning = |time: f64| {
        let origin = (motion.shape)(time).origin;
        let room = |i: usize| f64::from(ROOM) - (origin[i] - f64::from(tracks.centre[i])).abs();
        motion.bounces && room(0).min(room(1)) < band
    };
    for id in 1..tracks.ticks[0].len() {
        let gap = |time: f64| (motion.shape)(time).gap(tracks.discs(id, launch + time));
        let mut own = hits(events).filter(|&(hit, _)| hit == id).map(|(_, event)| event);
        let (hit, again) = (own.next(), own.next());
        assert_eq!(again, None);
        if let Some(event @ Event { kind: EventKind::Hit { at, .. }, .. }) = hit {
            // A homing shape turns at once as a tick begins, and may touch with its new facing.
            let time = since_launch(event);
            let gap = gap(time).min(gap(time + 1e-8));
            assert!(
                gap <= band || is_turning(time),
                "{id} is hit {gap} away at {time}: {:?}",
                motion.skill
            );
            assert!(apart(at.map(f64::from), tracks.position(id, launch + time)) <= grain);
        }
        let until = hit.map_or(motion.lasts, since_launch) - 1e-8;
        for time in (0..=STEPS).map(|step| motion.lasts * f64::from(step) / f64::from(STEPS)) {
            let gap = if time < until { gap(time) } else { break };
            assert!(
                gap >= -band || is_turning(time),
                "{id} is {gap} inside at {time}: {:?}",
                motion.skill
            );
        }
    }
}

/// A filter on the side that a hit comes from is judged once, at first contact.
fn check_approach(tracks: &Tracks, motion: &Motion, unfiltered: &[Event]) {
    let behind = Targeting::new().approach(180.0, 150.0).unwrap();
    let filtered = tracks.fly(motion, behind, Backend::default());
    for (id, event) in hits(unfiltered) {
        let time = event.time.as_secs_f64();
        let (from, at) = (event.position.map(f64::from), tracks.position(id, time));
        let found = hits(&filtered).find(|&(hit, _)| hit == id).map(|(_, hit)| hit.time);
        let agrees_in = |tick: usize| {
            let back = f64::from(tracks.ticks[tick][id].body.facing_deg) + 180.0;
            let off = if at == from { -1.0 } else { angle_between(bearing(at, from), back) - 75.0 };
            off.abs() < 0.01 || found == (off < 0.0).then_some(event.time)
        };
        let tick = if time == 0.0 { 0 } else { tracks.tick_at(time).0 };
        // A shape that turns at once as a tick begins hits in that tick.
        let later = if time == 0.0 { 0 } else { tracks.tick_at(time + 1e-8).0 };
        assert!(agrees_in(tick) || agrees_in(later), "{id}: {found:?}");
    }
}

type Maker = for<'a> fn(&mut Chance, Setting<'a>) -> Motion<'a>;

fn check(make: Maker, centre: fn(&mut Chance) -> [f32; 2]) {
    let compared = Cell::new(0);
    property(40, |chance| {
        let centre = centre(chance);
        let tracks = Tracks::new(chance, centre);
        let setting = Setting::new(chance, &tracks);
        let motion = make(chance, setting);
        let fly = |backend| tracks.fly(&motion, Targeting::new(), backend);
        let events = fly(Backend::default());
        exact_backends().for_each(|backend| assert_eq!(bare(&fly(backend)), bare(&events)));
        hold_against_steps(&tracks, &motion, &events);
        hold_against_steps(&tracks, &motion, &fly(Backend::Reference));
        if motion.is_moving {
            check_approach(&tracks, &motion, &events);
        }
        compared.set(compared.get() + hits(&events).count());
    });
    assert!(compared.get() > 80, "only {compared:?} hits");
}

#[test]
fn a_swing_hits_each_body_at_first_contact() {
    check(swing, Chance::origin);
}

#[test]
fn a_front_that_closes_in_or_follows_hits_each_body_at_first_contact() {
    check(front, Chance::origin);
}

#[test]
fn a_shot_that_changes_speed_hits_each_body_at_first_contact() {
    check(changing_speed, Chance::origin);
}

#[test]
fn a_homing_shot_that_changes_speed_hits_each_body_at_first_contact() {
    check(homing, Chance::origin);
}

#[test]
fn a_shot_that_bounces_hits_each_body_at_first_contact() {
    // Each bounce starts from a point in `f32`, which far from the origin is coarser than the band.
    check(bouncing, |chance| chance.on_grid([0.0; 2], 50.0));
}

#[test]
fn nobody_slips_through_a_swept_aura() {
    check(swept_aura, Chance::origin);
}

#[test]
fn nobody_slips_through_a_tether_whose_ends_walk() {
    check(tether, Chance::origin);
}

#[test]
fn a_climbing_shot_judges_elevations_at_first_contact() {
    let counts = Cell::new([0; 2]);
    property(40, |chance| {
        let centre = chance.origin();
        let tracks = Tracks::new(chance, centre);
        let setting = Setting::new(chance, &tracks);
        let mut motion = changing_speed(chance, setting);
        let aim = chance.near(centre, 9.0);
        let [start, summit] = [chance.whole(3), chance.whole(6)];
        motion.skill = motion.skill.climbs(true);
        motion.pose = Pose::new(centre).toward(aim).elevation(start).aim_elevation(summit);
        let band = Targeting::new().above(1.0).unwrap().below(2.0).unwrap();
        let [all, filtered] =
            [Targeting::new(), band].map(|rules| tracks.fly(&motion, rules, Backend::default()));
        let slope = f64::from(summit - start) / apart(aim.map(f64::from), centre.map(f64::from));
        for (id, event) in hits(&all) {
            let flown = apart(event.position.map(f64::from), centre.map(f64::from));
            let (level, body) = (f64::from(start) + slope * flown, tracks.ticks[0][id].body);
            let (feet, head) = (f64::from(body.elevation), f64::from(body.elevation + body.height));
            let off = f64::max(feet - level - 1.0, level - 2.0 - head);
            let found = hits(&filtered).find(|&(hit, _)| hit == id).map(|(_, hit)| hit.time);
            if off.abs() > 0.05 * slope.abs() {
                assert_eq!(found, (off < 0.0).then_some(event.time), "{id}: {off}");
                let mut both = counts.get();
                both[usize::from(off < 0.0)] += 1;
                counts.set(both);
            }
        }
    });
    assert!(counts.get().iter().all(|&count| count > 20), "{counts:?}");
}
