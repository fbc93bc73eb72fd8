//! Under a limit on memory, the command answers or refuses. It never aborts.

use crate::support::{Run, assert_has, table, text};
use std::process::{Command, Output};

fn within_400_mb(command: &Command) -> Output {
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -v 400000 && exec \"$@\"", "sh"]).arg(command.get_program());
    shell.args(command.get_args()).current_dir(command.get_current_dir().unwrap()).output().unwrap()
}

#[track_caller]
fn assert_does_not_fit(command: &Command) {
    let output = within_400_mb(command);
    assert_eq!(
        (output.status.code(), output.stdout.len()),
        (Some(2), 0),
        "{}",
        text(&output.stderr)
    );
    assert_has(&text(&output.stderr), &["would not fit in memory"]);
}

#[test]
fn a_replay_within_the_limits_may_still_not_fit() {
    for keys in [
        "",
        "duration_ms = 100; rehit = 'reentry'",
        "windup_ms = 100; duration_ms = 100",
        "motion = 'expand'; speed = 1",
    ] {
        let run = Run::new().circle(keys).crowd(table("x,y", 3000, |_| "1,1".into())).casts(table(
            "skill,x,y",
            3000,
            |_| "s,0,0".into(),
        ));
        assert_does_not_fit(&run.flags("--threads 1").command("csv"));
    }
}

#[test]
fn a_row_of_commas_takes_no_more_than_its_text() {
    let run = Run::new().crowd(format!("x,y\n3,0{}", ",".repeat(30_000_000)));
    assert_eq!(
        text(&within_400_mb(&run.command("csv")).stdout).lines().nth(1),
        Some("1,1,0,hit,3")
    );
}

#[test]
fn a_plan_heeds_the_limit() {
    let mut plan = crate::support::hitmask();
    plan.current_dir(".").args([
        "plan",
        "--keep-density",
        "--bodies",
        "3000000",
        "--max-seconds",
        "3600",
    ]);
    assert_does_not_fit(&plan);
}
