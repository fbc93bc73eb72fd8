//! The keys of priorities and repeats, and filter tables.

use super::{ENEMY, FLYING, assert_refused, layers, specs};
use hitmask::{
    FilterTable, GroupKind, HitsTarget, LoadError, NameTable, Order, Shape, Skill, SkillFile,
    SkillSet, SkillSpec, Targeting, Trigger, ValueKind,
};
use std::time::Duration;

const PARTY: GroupKind = GroupKind::ALL[1];
const HEALTH: ValueKind = ValueKind::ALL[2];

fn names() -> NameTable {
    layers().group_kind("party", PARTY).value("health", HEALTH)
}

fn circle(keys: &str) -> Result<SkillSet, LoadError> {
    let text = format!("[s]\nshape = 'circle'\nradius = 5\n{}", keys.replace(';', "\n"));
    SkillFile::toml(text.as_bytes()).load_with(&names())
}

fn row(headings: &str, cells: &str) -> Result<SkillSet, LoadError> {
    let text = format!("skill,shape,radius,{headings}\ns,circle,5,{cells}");
    SkillFile::csv(text.as_bytes()).load_with(&names())
}

#[test]
fn each_key_does_what_its_method_does() -> Result<(), Box<dyn std::error::Error>> {
    let rules = Targeting::new().order(Order::Nearest);
    let (still, table) = (Skill::still(Shape::circle(5.0)?), FilterTable::new());
    for (keys, built, rules) in [
        (
            "value_below = { health = 9 }; value_above.health = 0.5; hits_target = 'first'",
            (still.clone().value_below(HEALTH, 9.0).value_above(HEALTH, 0.5))
                .hits_target(HitsTarget::First),
            rules,
        ),
        (
            "prefer = [{ same_group = ['party'], value_above = { health = 1 } }, \
             { all_of = ['enemy'], other_group = ['party'] }]",
            (still.clone().prefer(table.same_group(PARTY).value_above(HEALTH, 1.0)?))
                .prefer(table.all_of(ENEMY).other_group(PARTY)),
            rules,
        ),
        (
            "max_targets = 1; hops = 2; hop_range = 3; cap_counts.any_of = ['enemy', 'flying']; \
             hop_filter = { none_of = ['flying'], value_below = { health = 2 } }",
            (still.clone().cap_counts(table.any_of(ENEMY | FLYING)))
                .hop_filter(table.none_of(FLYING).value_below(HEALTH, 2.0)?),
            rules.max_targets(1).hops(2, 3.0)?,
        ),
        (
            "approach_deg = [90, -90.5]; approach_width_deg = 40",
            still.clone().approaches([90.0, -90.5], 40.0),
            rules,
        ),
        (
            "approach_deg = [90]; approach_width_deg = 40",
            still.clone(),
            rules.approach(90.0, 40.0)?,
        ),
        (
            "copies = 3; copy_scatter = 2; copy_spread_deg = 30",
            still.clone().copies(3).copy_scatter(2.0).copy_spread_deg(30.0),
            rules,
        ),
    ] {
        let loaded = circle(keys)?.get("s").unwrap().clone();
        let built = built.targeting(rules).number(loaded.number()).build()?;
        assert_eq!(format!("{loaded:?}"), format!("{built:?}"), "{keys}");
    }

    let set = circle(
        "intervals_ms = [10]; then = [{ skill = 't', on = 'interval', shares_hits = true }]; \
         [t]; shape = 'circle'; radius = 1",
    )?;
    let loaded = set.get("s").unwrap();
    let built = (still.targeting(rules).intervals([Duration::from_millis(10)])).then_sharing_hits(
        Trigger::Interval,
        set.get("t").unwrap(),
        Duration::ZERO,
    );
    assert_eq!(format!("{loaded:?}"), format!("{:?}", built.number(loaded.number()).build()?));
    Ok(())
}

#[test]
fn tables_may_be_nested_or_in_a_cell_and_go_through_serde() {
    let inline = specs(circle(
        "approach_deg = [90, -90]; approach_width_deg = 9; value_below = { health = 1 }; \
         prefer = [{ any_of = ['enemy'] }, { value_above = { health = 0 } }]",
    ));
    let nested = circle(
        "approach_deg = [90, -90]; approach_width_deg = 9; [s.value_below]; health = 1; \
         [[s.prefer]]; any_of = ['enemy']; [[s.prefer]]; value_above.health = 0",
    );
    assert_eq!(specs(nested), inline);
    for sides in ["90|-90", "\"[90, -90]\""] {
        let cells = format!(
            "{sides},9,{{ health = 1 }},\"[{{ any_of = ['enemy'] }}, {{ value_above.health = 0 }}]\""
        );
        assert_eq!(
            specs(row("approach_deg,approach_width_deg,value_below,prefer", &cells)),
            inline
        );
    }
    let json = serde_json::to_string(&inline[0]).unwrap();
    assert_eq!(serde_json::from_str::<SkillSpec>(&json).unwrap(), inline[0]);
    let one_side = specs(row("approach_deg,approach_width_deg", "0,9"));
    assert!(serde_json::to_string(&one_side).unwrap().contains(r#""approach_deg":0.0"#));
}

#[test]
fn zeros_under_the_keys_are_empty_cells() {
    let headings = "extends,value_below,value_above,prefer,hits_target,cap_counts,hop_filter,\
                    approach_deg,approach_width_deg,copy_scatter,copy_spread_deg";
    assert_eq!(specs(row(headings, &["0"; 11].join(","))), specs(circle("")));
}

#[test]
fn a_mistake_has_its_skill_and_line() {
    for (keys, words) in [
        ("prefer = [{ any_of = ['enemy'] }, {}]", "in table 2 of prefer, the table has no filter"),
        ("max_targets = 1; cap_counts = { any_of = [] }", "in cap_counts, the table has no filter"),
        ("prefer = [{ anyof = ['enemy'] }]", "unknown field `anyof`"),
        ("prefer = [[['enemy']]]", "a table in braces"),
        ("prefer = [{ any_of = ['foe'] }]", "`foe` is not a known layer"),
        ("value_below = { mana = 1 }", "`mana` is not a known value"),
        ("value_below = { health = nan }", "value_below is NaN"),
        ("value_below = 1", "a table in braces"),
        ("value_belwo = { health = 1 }", "did you mean `value_below`?"),
        ("hits_target = 'frist'", "did you mean `first`?"),
        ("approach_width_deg = 9; approach_deg = []", "the list is empty"),
        ("cap_counts = { any_of = ['enemy'] }", "cap_counts needs max_targets"),
        ("hop_filter = { any_of = ['enemy'] }", "hop_filter needs hops"),
        ("copy_scatter = 1", "copy_scatter needs copies"),
    ] {
        let place = format!("line {}, skill `s`", 3 + keys.split(';').count());
        assert_refused(circle(keys), &[&place, words]);
    }
    assert_refused(row("value_below", "health"), &["line 2", "value_below", "braces"]);
    assert_refused(row("value_below", "{ health = }"), &["line 2", "is not a table as TOML"]);
}
