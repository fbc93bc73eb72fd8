//! `extends`, and the templates whose names start with `_`.

use super::{assert_refused, csv, layers, specs, toml};
use hitmask::{SkillFile, SkillSpec};

const NOVA: &str = "shape = 'circle', radius = 5";

#[test]
fn a_skill_has_the_keys_of_its_bases_unless_it_gives_its_own() {
    let short = toml(
        "big = { extends = 'nova', radius = 9, none_of = [] }
         _attack = { any_of = ['enemy'], none_of = ['flying'] }
         nova = { extends = '_attack', shape = 'circle', radius = 5 }",
    );
    assert_eq!(Vec::from_iter(short.as_ref().unwrap().named().map(|it| it.0)), ["big", "nova"]);
    let long = toml(
        "big = { shape = 'circle', radius = 9, any_of = ['enemy'], none_of = [] }
         nova = { shape = 'circle', radius = 5, any_of = ['enemy'], none_of = ['flying'] }",
    );
    assert_eq!(specs(short), specs(long));
}

#[test]
fn a_long_chain_loads_in_either_order_on_a_small_stack() {
    let load = |is_reversed: bool| {
        let mut rows = Vec::from_iter((1..30_000).map(|it| format!("_{it},_{},,", it - 1)));
        rows.extend(["_0,,circle,5".into(), "last,_29999,,".into()]);
        if is_reversed {
            rows.reverse();
        }
        let skills = csv(&format!("skill,extends,shape,radius\n{}", rows.join("\n"))).unwrap();
        assert_eq!((skills.len(), skills.spec("last").unwrap().radius), (1, Some(5.0)));
    };
    let thread = std::thread::Builder::new().stack_size(320 << 10);
    thread.spawn(move || [false, true].map(load)).unwrap().join().unwrap();
}

#[test]
fn a_cycle_is_refused_once_with_each_name() {
    let text = "a = { extends = 'b' }\nb = { extends = '_c' }\n_c = { extends = 'b' }";
    assert_eq!(
        toml(text).unwrap_err().to_string(),
        "line 2, skill `b`: extends makes a cycle: `b` extends `_c` extends `b`; remove one of \
         these steps"
    );
    assert_refused(toml("[a]\nextends = 'a'"), &["line 2", "cycle"]);
}

#[test]
fn an_unknown_base_gets_a_suggestion() {
    let text = "[_attack]\n[a]\nextends = 'b'\n[b]\nradius = 1\nextends = '_atack'";
    assert_eq!(
        toml(text).unwrap_err().to_string(),
        "line 6, skill `b`: in extends, `_atack` is not a skill of this file; did you mean \
         `_attack`?"
    );
}

#[test]
fn a_mistake_in_an_inherited_key_says_where_that_stands() {
    let text = "[_a]\nradius = -1\n[_b]\nextends = '_a'\n[c]\nshape = 'circle'\nextends = '_b'";
    assert_refused(toml(text), &["line 7, skill `c`: with radius from `_a` on line 2, radius is"]);
    let sheet = "skill,extends,shape,radius,width\n_a,,,,2\nc,_a,circle,1,";
    assert_refused(csv(sheet), &["line 3, skill `c`: with width from `_a` on line 2"]);
    assert_refused(toml("[_a]\nraduis = 1"), &["line 2, skill `_a`", "`radius`"]);
}

#[test]
fn a_template_cannot_be_started() {
    let then = "then = [{ skill = '_b', on = 'hit' }]";
    let text = format!("_b = {{ {NOVA} }}\na = {{ {NOVA}, {then} }}");
    assert_refused(toml(&text), &["line 2, skill `a`", "`_b` cannot be started"]);
}

#[test]
fn a_small_file_cannot_repeat_a_long_list_without_end() {
    let heirs: String = (0..2000).map(|it| format!("_{it}.extends = '_long'\n")).collect();
    let text = format!("_long.any_of = ['{}']\n{heirs}", "e".repeat(100_000));
    assert_eq!(toml(&text).unwrap_err().mistakes().len(), 1);
    assert_refused(toml(&text), &["extends", "16 MiB"]);
}

#[test]
fn a_zero_that_is_an_empty_cell_inherits() {
    let header = "skill,extends,shape,radius,angle_deg,max_targets";
    let zeros = format!("{header}\n_a,0,0,5,0,0\n7,_a,sector,0,90,0\n8,7.0,0,0,0,3");
    let empty = format!("{header}\n_a,,,5,,\n7,_a,sector,,90,\n8,7,,,,3");
    let file = SkillFile::csv(zeros.as_bytes()).zero_is_empty(true);
    assert_eq!(specs(file.load_with(&layers())), specs(csv(&empty)));
    // A radius may be 0, so here the file could mean two things.
    assert_refused(csv(&zeros), &["line 3", "the 0 under radius changes the skill"]);

    let skills = csv(&format!("{header}\n_a,0,0,0,0,2\nb,_a,circle,5,0,0")).unwrap();
    let spec = skills.spec("b").unwrap();
    assert_eq!((spec.angle_deg, spec.max_targets), (None, Some(2)));
}

#[test]
fn a_skill_may_be_named_0() {
    let skills = csv("skill,extends,shape,radius\n1,0,,2\n0,,circle,5").unwrap();
    assert_eq!(skills.spec("1").unwrap().shape, skills.spec("0").unwrap().shape);
}

#[test]
fn outside_a_file_a_spec_inherits_by_a_call() {
    let spec = |json| serde_json::from_str::<SkillSpec>(json).unwrap();
    let mut heir = spec(r#"{"extends": "nova", "radius": 9}"#);
    assert!(heir.build_with(&layers()).unwrap_err().to_string().contains("inherit"));
    heir.inherit(&spec(r#"{"shape": "circle", "radius": 5}"#));
    assert_eq!(heir, spec(r#"{"shape": "circle", "radius": 9}"#));
}
