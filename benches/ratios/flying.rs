//! Each kind of shot and area, against the plainest. Only starting and flying the casts is timed.

use crate::pair::{row, timed};
use crate::town::{PARTY, PLAYER, Town};
use hitmask::{Answer, Batch, Cast, Rehit, Shape, Skill, SkillBuilder, Targeting, Trigger};
use hitmask_scenes::TICK;
use std::time::Duration;

const CASTS_A_TICK: usize = 100;
/// Longer than any of these shots flies.
const WARM_UP_TICKS: usize = 20;
const SPEED: f32 = 60.0;
const RANGE: f32 = 40.0;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Started,
    Rewound,
    /// At a body that stands a whole flight away.
    AtTargets,
    Judged,
    /// By every fifth body, from the first tick on.
    Carried,
}

fn job(mut town: Town, skill: &SkillBuilder, usage: Use) -> impl FnMut() -> Duration + use<> {
    let skill = skill.clone().build().unwrap();
    let mut events = Vec::new();
    for &body in town.handles.iter().step_by(5).filter(|_| usage == Use::Carried) {
        town.zone.start(skill.at([0.0; 2]).carried_by(body)).unwrap();
    }
    let mut tick = move || {
        town.walk();
        let cast = |_| {
            let (body, pose) = town.anybody();
            let [x, y] = town.zone.crowd().get(body).unwrap().position;
            match usage {
                Use::Rewound => skill.at(pose).caster(body).rewind(TICK * 5 / 2),
                Use::AtTargets => skill.at([x - 0.9 * RANGE, y]).target(body),
                _ => skill.at(pose).caster(body),
            }
        };
        let count = if usage == Use::Carried { 0 } else { CASTS_A_TICK };
        let casts: Vec<Cast> = (0..count).map(cast).collect();
        let zone = &mut town.zone;
        timed(|| {
            casts.iter().for_each(|&cast| _ = zone.start(cast).unwrap());
            let now = zone.now() + TICK;
            match usage {
                Use::Judged => zone.tick_with(now, &mut events, |_, _| Answer::Hit).unwrap(),
                _ => zone.tick(now, &mut events).unwrap(),
            }
        })
    };
    (0..WARM_UP_TICKS).for_each(|_| _ = tick());
    tick
}

fn race(label: &str, town: fn(Town) -> Town, twins: [(&SkillBuilder, Use); 2]) {
    let [(skill, usage), (twin, twin_usage)] = twins;
    row(label, |bodies| {
        (job(town(Town::new(bodies)), skill, usage), job(Town::new(bodies), twin, twin_usage))
    });
}

pub fn shots() {
    use Use::{AtTargets, Judged, Rewound, Started};
    let ball = || Shape::circle(0.5).unwrap();
    let first = Targeting::new().any_of(PLAYER).max_targets(1);
    let straight = |shape| Skill::straight(shape, SPEED, RANGE).targeting(first);
    let arrow = straight(ball());
    let open: fn(Town) -> Town = |town| town;
    let bend = [[0.0, 0.0], [20.0, 8.0], [36.0, 0.0]];
    for (name, town, skill, usage) in [
        ("of a capsule", open, straight(Shape::capsule(1.5, 0.5).unwrap()), Started),
        (
            "with a filter on groups",
            open,
            arrow.clone().targeting(first.other_group(PARTY)),
            Started,
        ),
        ("that speeds up", open, arrow.clone().acceleration(40.0, 90.0), Started),
        ("on a curve", open, Skill::curve(ball(), SPEED, bend).targeting(first), Started),
        ("that homes", open, Skill::homing(ball(), SPEED, RANGE).targeting(first), AtTargets),
        ("that is locked", open, Skill::locked(SPEED), AtTargets),
        ("that is lobbed", open, Skill::lob(SPEED, RANGE), Started),
        ("under a callback", open, arrow.clone(), Judged),
        ("among walls", Town::with_walls, arrow.clone(), Started),
        ("that bounces", Town::with_walls, arrow.clone().bounces(2), Started),
    ] {
        race(
            &format!("a shot {name} / a straight one"),
            town,
            [(&skill, usage), (&arrow, Started)],
        );
    }
    row("a shot that is rewound / one that is not", |bodies| {
        [Rewound, Started].map(|usage| job(Town::new(bodies).with_history(), &arrow, usage)).into()
    });

    let blast = Skill::still(Shape::circle(5.0).unwrap());
    let rocket = arrow.clone().then(Trigger::End, &blast.clone().build().unwrap(), Duration::ZERO);
    row("a shot and `then` a blast / both on their own", |bodies| {
        let of = |skill| job(Town::new(bodies), skill, Started);
        let (mut arrows, mut blasts) = (of(&arrow), of(&blast));
        (of(&rocket), move || arrows() + blasts())
    });
    let built = blast.clone().build().unwrap();
    row("starting a blast / asking for it", |bodies| {
        let (mut town, mut batch, built) = (Town::new(bodies), Batch::new(), &built);
        let asking = move || {
            town.walk();
            let casts = (0..CASTS_A_TICK).map(|_| town.anybody());
            let casts = Vec::from_iter(casts.map(|(body, pose)| built.at(pose).caster(body)));
            timed(|| town.zone.batch(&casts, &mut batch))
        };
        (job(Town::new(bodies), &blast, Started), asking)
    });
}

pub fn areas() {
    let lasting = |shape: Result<Shape, _>| {
        Skill::still(shape.unwrap()).until_cancelled().rehit(Rehit::Reentry).swept(false)
    };
    let aura = lasting(Shape::circle(10.0));
    let with = |targeting| aura.clone().targeting(targeting);
    let open: fn(Town) -> Town = |town| town;
    for (name, town, skill) in [
        ("of a sector", open, lasting(Shape::sector(20.0, 90.0))),
        ("with an exit margin", open, aura.clone().exit_margin(1.0)),
        ("that is swept", open, aura.clone().swept(true)),
        ("with a filter on groups", open, with(Targeting::new().other_group(PARTY))),
        ("with a cap", open, with(Targeting::new().max_targets(5))),
        ("among walls", Town::with_walls, aura.clone()),
    ] {
        let label = format!("an area {name} / a circle");
        race(&label, town, [(&skill, Use::Carried), (&aura, Use::Carried)]);
    }
}
