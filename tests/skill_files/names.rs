//! How names are matched, and how skills are numbered.

use super::{ENEMY, assert_refused, layers, toml};
use hitmask::{GroupKind, NameTable, Names, SkillFile};

const ARROW: &str = "arrow = { shape = 'circle', radius = 1 }\n";
const HEAL: &str = "heal = { shape = 'circle', radius = 9 }\n";

#[test]
fn names_match_as_people_type_them() {
    let table = NameTable::new()
        .layer("Café Noir", ENEMY)
        .wall_layer("Straße", ENEMY)
        .group_kind("guild", GroupKind::ALL[1]);
    for name in ["café noir", "CAFE\u{301}\u{A0}NOIR", "Ｃafé\u{3000} Noir"] {
        assert_eq!(Names::layer(&mut &table, name), Some(ENEMY), "{name}");
    }
    assert_eq!(Names::layer(&mut &table, "Cafe Noir"), None);
    assert_eq!(Names::wall_layer(&mut &table, "STRASSE"), Some(ENEMY));
    assert_eq!(Names::group_kind(&mut &table, "Guild"), Some(GroupKind::ALL[1]));
}

#[test]
fn a_name_keeps_its_number_in_any_order() {
    let before = toml(&format!("{ARROW}{HEAL}")).unwrap();
    let after = toml(&format!("a = {{ shape = 'circle', radius = 1 }}\n{HEAL}{ARROW}")).unwrap();
    for (name, skill) in before.named() {
        assert_eq!(after.name_of(skill.number()), Some(name));
    }
    // FNV-1a's published value. Servers store these numbers.
    assert_eq!(after.get("a").unwrap().number(), 0xE40C_292C);
}

#[test]
fn two_skills_with_one_number_are_refused() {
    let text = format!("{ARROW}{HEAL}");
    let load = |names: NameTable| SkillFile::toml(text.as_bytes()).load_with(&names);
    let given = layers().skill_number("arrow", 7).skill_number("heal", 7);
    assert_refused(load(given), &["line 2, skill `heal`", "7", "`arrow`"]);
    let of_arrow = toml(ARROW).unwrap().get("arrow").unwrap().number();
    assert_refused(load(layers().skill_number("heal", of_arrow)), &["`heal`", "`arrow`"]);

    let same_hash = text.replace("arrow", "costarring").replace("heal", "liquid");
    assert_refused(toml(&same_hash), &["`liquid`", "`costarring`", "skill_number"]);
}
