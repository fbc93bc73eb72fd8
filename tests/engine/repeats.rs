//! Moving shapes that pulse or hit again, skills that start on the way, and shared memory.

use crate::chance::{Chance, property};
use crate::plain::figure::{Figure, Placed, Point, between};
use crate::stage::{ORIGIN, Stage, circle, ms};
use hitmask::{
    Body, Error, EventKind, Rehit, Shape, Skill, SkillBuilder, Targeting, Trigger, Wall,
};

/// The story of one cast, which must be the same at every length of tick.
#[track_caller]
fn story(stage: &Stage, skill: SkillBuilder) -> String {
    let skill = skill.build().unwrap();
    let whole = stage.play(skill.at(ORIGIN));
    for tick_ms in [7, 50, 100] {
        assert_eq!(ticked(stage, &skill, tick_ms), whole, "ticks of {tick_ms} ms");
    }
    whole
}

fn ticked(stage: &Stage, skill: &Skill, tick_ms: u64) -> String {
    let mut stage = stage.clone();
    stage.start(0, skill.at(ORIGIN));
    let lines = (0..3_000 / tick_ms).map(|tick| stage.tick(tick * tick_ms));
    Vec::from_iter(lines.filter(|line| !line.is_empty())).join(", ")
}

fn blast(radius: f32) -> SkillBuilder {
    Skill::still(circle(radius)).number(1)
}

/// A straight flight or a swing that takes one second, among bodies that walk evenly.
#[derive(Debug)]
struct Flight {
    figures: Vec<Figure>,
    range: f32,
    swing_deg: f32,
    walks: Vec<([Point; 2], f64)>,
}

impl Flight {
    fn any(chance: &mut Chance) -> Self {
        let swings = chance.one_in(2);
        let step = chance.pick(&[0.0, 6.0]);
        let walk = |chance: &mut Chance| {
            let from = chance.near([if swings { 0.0 } else { 8.0 }, 0.0], 6.0);
            (
                [from, chance.near(from, step)].map(|at| at.map(f64::from)),
                chance.within(0.05, 0.6).into(),
            )
        };
        Self {
            figures: (0..chance.pick(&[1, 1, 3])).map(|_| Figure::any(chance, 6.0)).collect(),
            range: if swings { 0.0 } else { 20.0 },
            swing_deg: if swings { chance.pick(&[900.0, -400.0]) } else { 0.0 },
            walks: (0..8).map(|_| walk(chance)).collect(),
        }
    }

    fn skill(&self) -> SkillBuilder {
        let shape = Shape::union(self.figures.iter().map(|figure| figure.shape())).unwrap();
        let skill = match self.range {
            0.0 => Skill::swing(shape, self.swing_deg, self.swing_deg.abs()),
            range => Skill::straight(shape, range, range),
        };
        skill.rehit(Rehit::Always)
    }

    fn gap(&self, body: usize, time_ms: f64) -> f64 {
        let ([from, to], radius) = self.walks[body];
        let fraction = time_ms / 1e3;
        let origin = [f64::from(self.range) * fraction, 0.0];
        let facing_deg = f64::from(self.swing_deg) * fraction;
        let gap = |&figure| {
            let placed = Placed { facing_deg, ..Placed::new(figure, origin) };
            placed.gap([(between(from, to, fraction), radius)].into_iter())
        };
        self.figures.iter().map(gap).fold(f64::INFINITY, f64::min)
    }

    /// The times of each body's hits, in milliseconds.
    fn hits(&self, skill: &Skill, tick_ms: u64) -> Vec<Vec<f64>> {
        let at =
            |walk: [Point; 2], fraction| between(walk[0], walk[1], fraction).map(|it| it as f32);
        let body = |(id, &(walk, radius))| Body::new(id, at(walk, 0.0)).radius(radius as f32);
        let mut stage = Stage::of((1..).zip(&self.walks).map(body));
        let mut hits = vec![Vec::new(); self.walks.len()];
        stage.start(0, skill.at(ORIGIN));
        for now in (1..=1_000_u64.div_ceil(tick_ms)).map(|tick| tick * tick_ms) {
            for (&body, &(walk, _)) in stage.body[1..].iter().zip(&self.walks) {
                stage.crowd.walk(body, at(walk, now as f64 / 1e3)).unwrap();
            }
            stage.tick(now);
            for event in &stage.events {
                if let EventKind::Hit { body, .. } = event.kind {
                    hits[body.id as usize - 1].push(event.time.as_secs_f64() * 1e3);
                }
            }
        }
        hits
    }
}

#[test]
fn a_pulse_hits_whom_the_shape_then_overlaps() {
    property(150, |chance| {
        let flight = Flight::any(chance);
        let intervals = [chance.pick(&[25, 50, 130]), chance.pick(&[10, 50])];
        let skill = flight.skill().intervals(intervals.map(ms)).build().unwrap();
        let hits = flight.hits(&skill, chance.pick(&[7, 50, 333, 1_000]));
        let period = intervals[0] + intervals[1];
        let pulses = (0..=1_000).filter(|time| [0, intervals[0]].contains(&(time % period)));
        for (body, hits) in hits.iter().enumerate() {
            let mut hits = hits.iter().peekable();
            for time in pulses.clone().map(|time| time as f64) {
                let is_hit = hits.next_if(|&&hit| (hit - time).abs() < 1e-6).is_some();
                let gap = flight.gap(body, time);
                assert!(is_hit == (gap < 0.0) || gap.abs() < 0.01, "{body} at {time}: {flight:?}");
            }
            assert_eq!(hits.next(), None);
        }
    });
}

#[test]
fn each_new_contact_is_one_hit() {
    let judged = std::cell::Cell::new(0);
    property(150, |chance| {
        let flight = Flight::any(chance);
        let hits = flight.hits(&flight.skill().build().unwrap(), chance.pick(&[7, 50, 333, 1_000]));
        for (body, hits) in hits.iter().enumerate() {
            let gaps = Vec::from_iter((0..=4_000).map(|at| flight.gap(body, f64::from(at) / 4.0)));
            let spells = Vec::from_iter(gaps.chunk_by(|a, b| (*a < 0.0) == (*b < 0.0)));
            // Where a body only grazes the shape, or is only just clear of it, the band decides.
            if spells.iter().any(|spell| spell.iter().all(|gap| gap.abs() < 0.15)) {
                continue;
            }
            let contacts = spells.iter().filter(|spell| spell[0] < 0.0).count();
            assert_eq!(hits.len(), contacts, "{body} at {hits:?}: {flight:?}");
            assert!(hits.iter().all(|&time| time == 0.0 || flight.gap(body, time).abs() < 0.02));
            judged.set(judged.get() + usize::from(contacts > 1));
        }
    });
    assert!(judged.get() > 100, "{judged:?}");
}

#[test]
fn a_cooldown_skips_contacts_and_pulses() -> Result<(), Error> {
    let stage = Stage::new(&[[0.0, 3.0]]);
    let orbit = Skill::swing(Shape::rect(5.0, 0.0)?, 1_440.0, 900.0).rehit(Rehit::Always);
    assert_eq!(story(&stage, orbit.rehit_after(ms(500))), "100: hit 1, 900: hit 1, 1600: Finished");
    let ball = Skill::straight(circle(9.0), 1.0, 0.55).intervals([ms(100)]).rehit(Rehit::Always);
    assert_eq!(story(&stage, ball.rehit_after(ms(250))), "0: hit 1, 300: hit 1, 550: Finished");
    Ok(())
}

#[test]
fn a_shot_hits_again_after_each_bounce_until_its_cap_is_full() {
    let wall = |id, x| Wall::new(id, [x, -9.0], [x, 9.0]);
    let stage = Stage::new(&[[2.0, 0.0]]).with_walls([wall(1, 4.0), wall(2, -1.0)]);
    let ball = Skill::straight(circle(0.5), 10.0, 90.0).bounces(9).rehit(Rehit::Always);
    assert_eq!(
        story(&stage, ball.targeting(Targeting::new().max_targets(3))),
        "150: hit 1, 400: wall 1, 550: hit 1, 900: wall 2, 1150: hit 1, 1150: Capped"
    );
}

#[test]
fn a_body_that_is_teleported_into_a_shape_makes_a_new_contact() -> Result<(), Error> {
    let cloud = Skill::straight(circle(5.0), 1.0, 9.0).rehit(Rehit::Always).build()?;
    let mut stage = Stage::new(&[[1.0, 0.0]]);
    stage.start(0, cloud.at(ORIGIN));
    assert_eq!([stage.tick(50), stage.tick(100)], ["0: hit 1", ""]);
    for (now, x, expected) in [(150, 50.0, ""), (200, 1.0, "150: hit 1"), (250, 2.0, "")] {
        stage.crowd.teleport(stage.body[1], [x, 0.0])?;
        assert_eq!(stage.tick(now), expected);
    }
    Ok(())
}

#[test]
fn a_pulsed_shape_explains_its_misses_by_its_pulses() -> Result<(), Error> {
    let ball = Skill::straight(circle(1.0), 10.0, 9.0).intervals([ms(400)]).rehit(Rehit::Always);
    let mut stage = Stage::new(&[[2.5, 0.0]]);
    let cast = stage.start(0, ball.build()?.at(ORIGIN));
    stage.flights.explain(cast, &stage.body[1..])?;
    assert_eq!(stage.tick(1_000), "900: 1 is outside by 0.5, 900: Finished");
    Ok(())
}

#[test]
fn skills_start_at_each_interval_and_at_each_wall() -> Result<(), Error> {
    let spark = blast(0.6).build()?;
    let stage =
        Stage::new(&[[3.0, 0.5], [2.0, 0.5]]).with_walls([Wall::new(7, [3.0, -9.0], [3.0, 9.0])]);
    let orb = Skill::lob(10.0, 5.5).bounces(1).intervals([ms(200)]);
    let orb = orb.then(Trigger::Interval, &spark, ms(0)).then(Trigger::Wall, &spark, ms(10));
    assert_eq!(
        story(&stage, orb),
        "200: s1 hit 2, 200: s1 Finished, 300: wall 7, 310: s1 hit 1, 310: s1 Finished, \
         400: s1 hit 2, 400: s1 Finished, 550: Finished"
    );
    // A totem that hits nobody must not skip its intervals, however late the tick.
    let totem = Skill::still(circle(0.0)).intervals([ms(100)]).repeats(4);
    let story = story(&stage, totem.then(Trigger::Interval, &blast(2.5).build()?, ms(0)));
    assert_eq!(story.matches("hit 2").count(), 4, "{story}");
    Ok(())
}

#[test]
fn a_rewound_shot_pulses_among_the_bodies_as_they_were() -> Result<(), Error> {
    let ball = Skill::straight(circle(1.0), 10.0, 4.5).intervals([ms(100)]).rehit(Rehit::Always);
    let mut stage = Stage::new(&[[1.5, 0.0], [4.5, 0.0]]);
    stage.crowd.keep_history(ms(500))?;
    (1..=8).for_each(|tick| _ = stage.tick(50 * tick));
    stage.crowd.teleport(stage.body[1], [90.0, 0.0])?;
    stage.start(450, ball.build()?.at(ORIGIN).rewind(ms(330)));
    assert_eq!(
        [stage.tick(450), stage.tick(900)],
        ["220: hit 1, 320: hit 1", "520: hit 2, 570: Finished"]
    );
    Ok(())
}

#[test]
fn a_started_skill_shares_the_hits_of_its_own_parent() -> Result<(), Error> {
    let stage = Stage::new(&[[2.0, 0.0], [2.0, 1.0]]);
    let rocket =
        || Skill::straight(circle(0.0), 10.0, 9.0).targeting(Targeting::new().max_targets(1));
    let splash = |blast: SkillBuilder| {
        rocket().then_sharing_hits(Trigger::End, &blast.build().unwrap(), ms(0))
    };
    assert_eq!(
        story(&stage, splash(blast(3.0))),
        "200: hit 1, 200: Capped, 200: s1 hit 2, 200: s1 Finished"
    );
    let count = |skill, what| story(&stage, skill).matches(what).count();
    assert_eq!(count(splash(blast(3.0)).copies(2), "hit 2"), 2);
    assert_eq!(count(splash(blast(3.0).copies(2)), "hit 2"), 1);
    assert_eq!(count(splash(blast(3.0)).copies(2).copies_share_hits(true), "hit 2"), 1);
    // Each treats the other's hit by its own cooldown.
    let burn = blast(3.0).intervals([ms(100)]).repeats(2).rehit(Rehit::Always).rehit_after(ms(150));
    assert_eq!(
        story(&stage, splash(burn)),
        "200: hit 1, 200: Capped, 200: s1 hit 2, 400: s1 hit 1, 400: s1 hit 2, 400: s1 Finished"
    );
    Ok(())
}

#[test]
fn pools_that_share_their_hits_burn_once_a_tick() -> Result<(), Error> {
    let pools = Skill::still(circle(2.0)).until_cancelled().rehit(Rehit::Always).copies(3);
    let mut stage = Stage::new(&[[0.0, 4.0]]);
    stage.start(0, pools.copies_share_hits(true).build()?.at(ORIGIN));
    stage.tick(0);
    stage.crowd.walk(stage.body[1], ORIGIN)?;
    assert_eq!([stage.tick(50), stage.tick(100)], ["25: hit 1", "100: hit 1"]);
    Ok(())
}

#[test]
fn areas_that_share_their_hits_hold_a_body_in_turn() -> Result<(), Error> {
    let area = || blast(2.0).until_cancelled().rehit(Rehit::Reentry);
    let mut stage = Stage::new(&[[1.5, 0.0]]);
    let row = area().copies(2).copy_forward(3.0).copies_share_hits(true).build()?;
    let cast = stage.start(0, row.at(ORIGIN));
    assert_eq!([stage.tick(0), stage.tick(50)], ["0: s1 hit 1", ""]);
    stage.crowd.teleport(stage.body[1], [3.0, 0.0])?;
    assert_eq!(stage.tick(100), "100: s1 exit 1, 100: s1 c1 hit 1");
    stage.flights.cancel(cast)?;
    stage.tick(150);

    // A hit that has no exit holds until the body is outside the area.
    let trap = Skill::still(circle(1.0)).then_sharing_hits(Trigger::End, &area().build()?, ms(0));
    stage.start(200, trap.build()?.at([3.0, 0.0]));
    assert_eq!(stage.tick(200), "200: hit 1, 200: Finished");
    for (now, x, expected) in [(250, 4.0, ""), (300, 9.0, ""), (350, 3.0, "350: s1 hit 1")] {
        stage.crowd.teleport(stage.body[1], [x, 0.0])?;
        assert_eq!(stage.tick(now), expected);
    }
    Ok(())
}
