//! Unusual uses of groups, parts and history, against the usual one, on 50,000 bodies.

use crate::pair::{compare, timed};
use hitmask::{Batch, Body, Crowd, GroupKind, Groups, Handle, Query, Shape, Targeting};
use hitmask_scenes::TICK;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use std::time::Duration;

const BODIES: usize = 50_000;
const SIDE: f32 = 1_500.0;
const QUERIES: usize = 500;
const GUILD: GroupKind = GroupKind::ALL[0];
const LAG: Duration = Duration::from_millis(200);

struct Plain {
    crowd: Crowd,
    handles: Vec<Handle>,
    homes: Vec<[f32; 2]>,
    dice: Pcg64Mcg,
    batch: Batch,
    ticks: u32,
}

fn anywhere(dice: &mut Pcg64Mcg) -> [f32; 2] {
    [(); 2].map(|()| dice.random_range(0.0..SIDE))
}

impl Plain {
    fn new(history: Duration) -> Self {
        let (mut crowd, mut dice) = (Crowd::new(), Pcg64Mcg::seed_from_u64(1));
        let homes: Vec<_> = (0..BODIES).map(|_| anywhere(&mut dice)).collect();
        let body = |(&at, id)| Body::new(id, at).radius(0.5).group(GUILD, 1 + id as u32 % 300);
        let handles = crowd.insert_many(&Vec::from_iter(homes.iter().zip(0..).map(body))).unwrap();
        crowd.keep_history(history).unwrap();
        Self { crowd, handles, homes, dice, batch: Batch::new(), ticks: 0 }
    }

    /// Everybody takes a step, the first `dashers` cross the map, and the queries are answered.
    fn tick<'a>(&mut self, dashers: usize, query: impl Fn([f32; 2]) -> Query<'a>) -> Duration {
        let Self { crowd, handles, homes, dice, batch, ticks } = self;
        *ticks += 1;
        homes[..dashers].iter_mut().for_each(|home| *home = anywhere(dice));
        let sway = 0.2 * (*ticks % 2) as f32;
        let positions: Vec<_> = homes.iter().map(|&[x, y]| [x + sway, y]).collect();
        let caster = |_| dice.random_range(0..BODIES);
        let queries: Vec<_> =
            (0..QUERIES).map(caster).map(|body| query(homes[body]).caster(handles[body])).collect();
        timed(|| {
            crowd.walk_columns(handles, &positions).unwrap();
            crowd.batch(&queries, batch);
            crowd.end_tick_at(TICK * *ticks).unwrap();
        })
    }
}

pub fn groups() {
    let nova = Shape::circle(15.0).unwrap();
    let [mut odd, mut usual] = [(); 2].map(|()| Plain::new(Duration::ZERO));
    let allies = |at| nova.at(at).unwrap().targeting(Targeting::new().same_group(GUILD));
    let mut usual = || usual.tick(0, allies);
    let many = Groups::new().with(GUILD, 300..10_300);
    let mut against_many = || odd.tick(0, |at| allies(at).groups(&many));
    compare("a set of 10,000 groups / the caster's group", &mut against_many, &mut usual);
    let nearest = Targeting::new().same_group(GUILD).max_targets(1);
    let mut in_vain = || odd.tick(0, |at| allies(at).targeting(nearest));
    compare("the nearest of a group that is seldom there / all of it", &mut in_vain, &mut usual);
}

pub fn parts() {
    let nova = Shape::circle(15.0).unwrap();
    let query = |at| nova.at(at).unwrap();
    let [mut odd, mut usual] = [(); 2].map(|()| Plain::new(Duration::ZERO));
    odd.crowd.set_parts(odd.handles[0], &[[SIDE, 0.0, 0.5]]).unwrap();
    let label = "one body with a part across the map / none";
    compare(label, &mut || odd.tick(0, query), &mut || usual.tick(0, query));
}

pub fn rewinds() {
    let nova = Shape::circle(15.0).unwrap();
    let rewound = |at| nova.at(at).unwrap().rewind(LAG);
    let mut usual = Plain::new(LAG);
    for dashers in [5, 500] {
        let mut odd = Plain::new(LAG);
        let label = format!("{dashers} bodies walk across the map in each tick / none");
        compare(&label, &mut || odd.tick(dashers, rewound), &mut || usual.tick(0, rewound));
    }
    let mut odd = Plain::new(10 * LAG);
    let mut far_back = || odd.tick(0, |at| rewound(at).rewind(10 * LAG));
    compare("a lag of 2 s / of 200 ms", &mut far_back, &mut || usual.tick(0, rewound));
}
