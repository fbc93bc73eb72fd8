//! Each shape, filter, order and way to ask, against its plain twin.

use crate::pair::{row, timed};
use crate::town::{HEALTH, HURT, PARTY, PLAYER, Town};
use hitmask::{
    Batch, Contacts, Crowd, FilterTable, HitBy, Hits, HitsTarget, Mask, Order, Query, Shape, Sight,
    Skill, SkillBuilder, Targeting,
};
use hitmask_scenes::TICK;
use std::time::Duration;

const CASTS: usize = 500;

fn nova() -> SkillBuilder {
    Skill::still(Shape::circle(10.0).unwrap())
}

fn nova_with(targeting: Targeting) -> SkillBuilder {
    nova().targeting(targeting)
}

fn five() -> SkillBuilder {
    nova_with(Targeting::new().max_targets(5))
}

/// Puts the same queries to a town again and again. The skill is never freed.
fn job(
    mut town: Town,
    skill: SkillBuilder,
    change: impl Fn(Query<'static>) -> Query<'static>,
    mut ask: impl FnMut(&Crowd, &[Query]),
) -> impl FnMut() -> Duration {
    let skill: &Skill = Box::leak(Box::new(skill.build().unwrap()));
    let query = |_| {
        let [(caster, pose), (target, _)] = [(); 2].map(|()| town.anybody());
        change(skill.query(pose).unwrap().caster(caster).target(target))
    };
    let queries = Vec::from_iter((0..CASTS).map(query));
    move || timed(|| ask(town.zone.crowd(), &queries))
}

fn batch() -> impl FnMut(&Crowd, &[Query]) {
    let mut batch = Batch::new();
    move |crowd, queries| crowd.batch(queries, &mut batch)
}

fn each<T>(mut ask: impl FnMut(&Crowd, &Query) -> T) -> impl FnMut(&Crowd, &[Query]) {
    move |crowd, queries| queries.iter().for_each(|it| _ = std::hint::black_box(ask(crowd, it)))
}

fn lists() -> impl FnMut(&Crowd, &[Query]) {
    let mut hits = Hits::new();
    each(move |crowd, query| crowd.hits(query, &mut hits).len())
}

fn race(label: &str, skill: SkillBuilder, twin: SkillBuilder) {
    let of = |skill, bodies| job(Town::new(bodies), skill, |it| it, batch());
    row(label, |bodies| (of(skill.clone(), bodies), of(twin.clone(), bodies)));
}

/// The shapes cover about as much ground as the circle.
pub fn shapes() {
    let star = (0..12).map(|corner| {
        let (sin, cos) = (corner as f32 * 30.0).to_radians().sin_cos();
        [cos, sin].map(|it| it * [7.0, 15.0][corner % 2])
    });
    for (name, shape) in [
        ("a sector", Shape::sector(20.0, 90.0)),
        ("a rectangle", Shape::rect(32.0, 10.0)),
        ("a ring", Shape::ring(7.0, 12.0)),
        ("a capsule", Shape::capsule(24.0, 5.0)),
        ("a cross", Shape::cross(15.0, 6.0)),
        ("a polygon of 12 corners", Shape::polygon(star)),
    ] {
        race(&format!("{name} / a circle"), Skill::still(shape.unwrap()), nova());
    }
}

pub fn filters() {
    let anyone = Targeting::new();
    let by_layer = || nova_with(anyone.any_of(HURT));
    for (name, skill) in [
        ("centres", nova_with(anyone.any_of(HURT).hit_by(HitBy::Center))),
        ("a group", nova_with(anyone.other_group(PARTY))),
        ("a value", nova().value_below(HEALTH, 0.5)),
        ("elevation", nova_with(anyone.above(2.0).unwrap().below(2.0).unwrap())),
        ("the side of approach", nova_with(anyone.approach(180.0, 180.0).unwrap())),
    ] {
        race(&format!("a filter on {name} / on a layer"), skill, by_layer());
    }
    let seeing = |sight, town| job(town, nova_with(anyone.sight(sight)), |it| it, batch());
    let walled = |bodies| Town::new(bodies).with_walls();
    row("sight among walls / no walls", |bodies| {
        (seeing(Sight::Center, walled(bodies)), seeing(Sight::Center, Town::new(bodies)))
    });
    row("sight of edges / of centres", |bodies| {
        (seeing(Sight::Edge, walled(bodies)), seeing(Sight::Center, walled(bodies)))
    });
    row("rewound by 125 ms / not", |bodies| {
        let of =
            |lag| job(Town::new(bodies).with_history(), nova(), move |it| it.rewind(lag), batch());
        (of(TICK * 5 / 2), of(Duration::ZERO))
    });
    row("a part on every body / none", |bodies| {
        let mut town = Town::new(bodies);
        town.handles.iter().for_each(|&it| town.zone.set_parts(it, &[[1.0, 0.0, 0.5]]).unwrap());
        (job(town, nova(), |it| it, batch()), job(Town::new(bodies), nova(), |it| it, batch()))
    });
}

pub fn orders() {
    let capped = Targeting::new().max_targets(5);
    let players = FilterTable::new().any_of(PLAYER);
    race("the nearest five / all", five(), nova());
    for (name, skill) in [
        ("the five farthest", nova_with(capped.order(Order::Farthest))),
        ("five at random", nova_with(capped.order(Order::Random))),
        ("the five most hurt", nova_with(capped.order(Order::Lowest).order_by(HEALTH))),
        ("the target first", five().hits_target(HitsTarget::First)),
        ("`prefer`", five().prefer(players)),
        ("two of `prefer`", five().prefer(FilterTable::new().same_group(PARTY)).prefer(players)),
        ("`cap_counts`", five().cap_counts(players)),
    ] {
        race(&format!("{name} / the nearest five"), skill, five());
    }
    let first = Targeting::new().max_targets(1);
    row("a chain of four hops / five queries for the nearest", |bodies| {
        let of = |targeting| job(Town::new(bodies), nova_with(targeting), |it| it, batch());
        let mut nearest = of(first);
        (of(first.hops(4, 10.0).unwrap()), move || 5 * nearest())
    });
}

pub fn ways() {
    fn against_lists<Ask: FnMut(&Crowd, &[Query])>(name: &str, ask: impl Fn() -> Ask) {
        row(&format!("{name} / `hits`"), |bodies| {
            let town = || Town::new(bodies);
            (job(town(), nova(), |it| it, ask()), job(town(), nova(), |it| it, lists()))
        });
    }
    against_lists("`batch`", batch);
    against_lists("`count`", || each(Crowd::count));
    against_lists("`any`", || each(Crowd::any));
    against_lists("`mask`", || {
        let mut mask = Mask::new();
        each(move |crowd, query| crowd.mask(query, &mut mask))
    });
    // These two give their hits in order.
    let in_order = |bodies, skill: SkillBuilder| {
        let nearest = skill.targeting(Targeting::new().order(Order::Nearest));
        job(Town::new(bodies), nearest, |it| it, lists())
    };
    row("`hits_where` / `hits` in order", |bodies| {
        let mut hits = Hits::new();
        let even = each(move |crowd, query| {
            crowd.hits_where(query, &mut hits, |hit| hit.id % 2 == 0).len()
        });
        (job(Town::new(bodies), nova(), |it| it, even), in_order(bodies, nova()))
    });
    row("`sweep` of a circle / `hits` in order of the capsule that it covers", |bodies| {
        let mut contacts = Contacts::new();
        let sweep = each(move |crowd, query| {
            crowd.sweep(&query.travelling(10.0).unwrap(), &mut contacts).len()
        });
        let capsule = Skill::still(Shape::capsule(10.0, 10.0).unwrap());
        (job(Town::new(bodies), nova(), |it| it, sweep), in_order(bodies, capsule))
    });
    against_lists("`explain`", || {
        each(|crowd, query| crowd.explain(query, crowd.iter().next().unwrap().0))
    });
}
