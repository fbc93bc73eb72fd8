//! Any text is loaded or refused on the small stacks that Erlang and Java give native code.

use super::{csv, toml};
use hitmask::limits;

const STACK_BYTES: usize = 320 << 10;

/// Whether `value` loads as the parts of a union, in TOML and in a cell.
fn loads_as_parts(value: String) -> [bool; 2] {
    let load = move || {
        let cell = format!("skill,shape,parts\ns,union,\"{value}\"");
        [toml(&format!("[s]\nshape = 'union'\nparts = {value}")).is_ok(), csv(&cell).is_ok()]
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(load).unwrap().join().unwrap()
}

#[test]
fn the_deepest_skill_loads() {
    let (open, unions) = ("[{shape='union',parts=", limits::NESTING - 1);
    let core = "[{shape='polygon',points=[[0,0],[9,0],[0,9]],holes=[[[1,1],[2,1],[1,2]]]}]";
    assert_eq!(loads_as_parts(open.repeat(unions) + core + &"}]".repeat(unions)), [true; 2]);
}

#[test]
fn tables_lists_and_dotted_keys_are_refused_however_they_nest() {
    for depth in (1..=50).chain([79, 80, 5000]) {
        for key_parts in [1, 2, 15, 45, 79] {
            let open = format!("{{{}=", vec!["a"; key_parts].join("."));
            let value = format!("[{}1{}]", open.repeat(depth), "}".repeat(depth));
            assert_eq!(loads_as_parts(value), [false; 2]);
            // The parser goes on after a mistake.
            assert_eq!(loads_as_parts(format!("[{}", open.repeat(depth))), [false; 2]);
            assert_eq!(loads_as_parts(format!("[{}", (open + "]").repeat(depth))), [false; 2]);
        }
        assert_eq!(loads_as_parts("[".repeat(depth) + &"]".repeat(depth)), [false; 2]);
        let header = format!("[]\n[{}]", vec!["a"; depth].join("."));
        assert_eq!(loads_as_parts(header), [false; 2]);
    }
}
