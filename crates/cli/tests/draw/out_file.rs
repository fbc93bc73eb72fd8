//! What `--out` does to the file that is there.

use crate::Desk;
use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

const SKILLS: &str = "nova = { shape = 'circle', radius = 2 }";

#[test]
fn an_input_is_never_overwritten() {
    let desk = Desk::new(&[("skills", SKILLS)]);
    let path = |name| desk.folder.path().join(name);
    symlink("skills.toml", path("soft.html")).unwrap();
    fs::hard_link(path("skills.toml"), path("hard.html")).unwrap();
    for command in ["draw", "plan"] {
        for out in ["soft.html", "./hard.html"] {
            let output = desk.attempt(command, &["--out", out]);
            assert_eq!(output.status.code(), Some(2));
            assert!(String::from_utf8_lossy(&output.stderr).contains("the input skills.toml"));
            assert_eq!(fs::read_to_string(path(out)).unwrap(), SKILLS);
        }
    }
}

#[test]
fn a_link_stays_a_link_even_to_a_file_that_is_yet_to_come() {
    let desk = Desk::new(&[("skills", SKILLS)]);
    let path = |name| desk.folder.path().join(name);
    fs::create_dir(path("site")).unwrap();
    symlink("site/latest.svg", path("it.svg")).unwrap();
    symlink("v2.svg", path("site/latest.svg")).unwrap();
    for _ in 0..2 {
        assert_eq!(desk.draw("it.svg", &[]), fs::read_to_string(path("site/v2.svg")).unwrap());
        assert!(path("it.svg").is_symlink() && path("site/latest.svg").is_symlink());
    }
    symlink("loop.svg", path("loop.svg")).unwrap();
    assert_eq!(desk.attempt("draw", &["--out", "loop.svg"]).status.code(), Some(2));
}

#[test]
fn a_file_keeps_its_mode_and_a_new_one_gets_the_usual() {
    let desk = Desk::new(&[("skills", SKILLS)]);
    let path = |name| desk.folder.path().join(name);
    let mode = |name| fs::metadata(path(name)).unwrap().permissions().mode() & 0o777;
    desk.draw("it.svg", &[]);
    assert_eq!(mode("it.svg"), mode("skills.toml"));
    for kept in [0o600, 0o666] {
        fs::set_permissions(path("it.svg"), Permissions::from_mode(kept)).unwrap();
        desk.draw("it.svg", &[]);
        assert_eq!(mode("it.svg"), kept);
    }
}
