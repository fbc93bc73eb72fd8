//! Skills with priorities against their plain twins, as queries among a small and a large crowd.

use crate::pair::{compare, timed};
use hitmask::{
    Batch, Body, Crowd, FilterTable, GroupKind, HitsTarget, Layers, Query, Shape, Skill,
    SkillBuilder, Targeting, ValueKind,
};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const PLAYER: Layers = Layers::from_bits(1);
/// Set on exactly the bodies whose health is below a half, so that both filters hit the same.
const HURT: Layers = Layers::from_bits(2);
const PARTY: GroupKind = GroupKind::ALL[0];
const HEALTH: ValueKind = ValueKind::ALL[0];

const CASTS: usize = 500;
/// A circle of 10 then holds about 30 bodies.
const AREA_PER_BODY: f32 = 10.0;

fn crowd_of(count: usize) -> Crowd {
    let rng = &mut Pcg32::seed_from_u64(1);
    let side = (count as f32 * AREA_PER_BODY).sqrt();
    let body = |id| {
        let position = [(); 2].map(|()| rng.random_range(0.0..side));
        let health = rng.random_range(0.0..1.0);
        let flag = |is_set: bool, layer| if is_set { layer } else { Layers::NONE };
        Body::new(id, position)
            .radius(0.5)
            .layers(flag(rng.random(), PLAYER) | flag(health < 0.5, HURT))
            .group(PARTY, rng.random_range(1..=10))
            .value(HEALTH, health)
    };
    let mut crowd = Crowd::new();
    crowd.insert_many(&Vec::from_iter((0..count as u64).map(body))).unwrap();
    crowd
}

fn queries<'a>(crowd: &Crowd, skill: &'a Skill) -> Vec<Query<'a>> {
    let casters = crowd.iter().cycle().take(CASTS);
    let query = |((caster, body), (target, _)): ((_, Body), _)| {
        skill.query(body.position).unwrap().caster(caster).target(target)
    };
    casters.zip(crowd.iter().cycle().skip(1)).map(query).collect()
}

fn race(crowd: &Crowd, label: &str, skills: [SkillBuilder; 2]) {
    let skills = skills.map(|skill| skill.build().unwrap());
    let [mut job, mut yardstick] = skills.each_ref().map(|skill| {
        let (queries, mut batch) = (queries(crowd, skill), Batch::new());
        move || timed(|| crowd.batch(&queries, &mut batch))
    });
    compare(&format!("{label}, among {} bodies", crowd.len()), &mut job, &mut yardstick);
}

pub fn all() {
    let all = || Skill::still(Shape::circle(10.0).unwrap());
    let five = || all().targeting(Targeting::new().max_targets(5));
    let players = FilterTable::new().any_of(PLAYER);
    for crowd in [500, 100_000].map(crowd_of) {
        let tiers = five().prefer(FilterTable::new().same_group(PARTY)).prefer(players);
        race(&crowd, "the party, then players, then the rest / a cap", [tiers, five()]);
        race(&crowd, "players, then the rest / a cap", [five().prefer(players), five()]);
        let by_layer = all().targeting(Targeting::new().any_of(HURT));
        race(
            &crowd,
            "a filter on a value / on a layer",
            [all().value_below(HEALTH, 0.5), by_layer],
        );
        race(&crowd, "the target first / a cap", [five().hits_target(HitsTarget::First), five()]);
        race(&crowd, "only players count / a cap", [five().cap_counts(players), five()]);
    }
}
